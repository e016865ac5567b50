// Command exampleart draws the pictures and synthesises the sounds of the example games.
// Run it with "go generate ./assets".
package main

import (
	"bytes"
	"errors"
	"image/png"
	"log"
	"os"
	"path/filepath"
)

// folder is where one example keeps its files. It collects what goes wrong.
type folder struct {
	path string
	err  error
}

func main() {
	games := map[string]func(*folder){"adventure": adventure, "arena": arena, "platformer": platformer, "tactics": tactics, "shooter": shooter, "cards": cards}
	for name, write := range games {
		f := &folder{path: filepath.Join("examples", name)}
		if write(f); f.err != nil {
			log.Fatal(f.err)
		}
	}
}

func (f *folder) write(name string, data []byte) {
	name = filepath.Join(f.path, name)
	f.err = errors.Join(f.err, os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, data, 0o644))
}

// picture writes one image.
func (f *folder) picture(name string, width, height int, draw func(p *pen)) {
	f.sheet(name, width, height, 1, func(p *pen, _ int) { draw(p) })
}

// sheet writes frames of one size, eight to a row.
func (f *folder) sheet(name string, width, height, frames int, draw func(p *pen, frame int)) {
	var data bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	f.err = errors.Join(f.err, encoder.Encode(&data, drawSheet(width, height, frames, draw)))
	f.write("art/"+name+".png", data.Bytes())
}

// sound writes tones that play together.
func (f *folder) sound(name string, tones ...tone) { f.write("sounds/"+name+".wav", wave(tones)) }
