// Command make writes the starter art and sounds into a folder: pictures from the drawings in
// art.txt, and sounds from the notes in sounds.go.
package main

import (
	"log"
	"maps"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: make FOLDER")
	}
	files, err := pictures()
	if err != nil {
		log.Fatal(err)
	}
	maps.Copy(files, sounds())
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
