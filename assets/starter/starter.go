// Package starter holds the art and sounds that every project can begin with.
package starter

import (
	"embed"
	"io/fs"
)

//go:generate go run ./internal/make files

//go:embed files
var embedded embed.FS

// Files returns the pictures, sprite sheets and sounds, all in one folder.
func Files() fs.FS {
	files, err := fs.Sub(embedded, "files")
	if err != nil {
		panic(err)
	}
	return files
}
