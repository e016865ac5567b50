package art

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"sync"

	"diorama/internal/project"
	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
)

// thumbnails makes small pictures of files as they come into view, in the background, one at a time.
type thumbnails struct {
	w       *Window
	made    map[entry]*thumbnail
	changed func()
	working sync.Mutex
}

// thumbnail is empty until it has been made.
type thumbnail struct {
	picture *asset.Image
	size    geom.Vec // of what it shows, in the scene
	detail  string
	err     error
}

func (t *thumbnails) of(e entry) *thumbnail {
	thumb := t.made[e]
	if thumb != nil {
		return thumb
	}
	thumb = &thumbnail{}
	if t.made[e] = thumb; uses[e.Kind].component != "" {
		library := t.w.libraryOf(e)
		go func() {
			t.working.Lock()
			defer t.working.Unlock()
			made := makeThumbnail(library, e.File)
			t.w.Later(func() {
				*thumb = made
				t.changed()
			})
		}()
	}
	return thumb
}

// forget drops the thumbnails of a file or a folder, and those of sheets, which may be cut from it.
func (t *thumbnails) forget(name string) {
	for e := range t.made {
		if !e.starter && (e.Path == name || strings.HasPrefix(e.Path, name+"/") || e.Kind == project.Sheet) {
			delete(t.made, e)
		}
	}
}

func makeThumbnail(library *asset.Library, file project.File) thumbnail {
	const side = 2 * thumbSide // sharp on a screen of double scale
	if err := project.Try(library, file); err != nil {
		return thumbnail{err: err}
	}
	var c paint.Canvas
	var frame asset.Frame
	detail := ""
	switch sheet := framesOf(library, file); {
	case file.Kind == project.Font:
		font, _ := library.Font(file.Path)
		c.Reset(side, side, color.NRGBA{})
		c.Text("Aa", pt(side/2, side/2), paint.TextStyle{Font: font, Size: side / 2, Color: color.NRGBA{R: 140, G: 150, B: 175, A: 255}, Align: paint.Center, Middle: true})
		return thumbnail{picture: asset.NewImage(c.Render(nil))}
	case sheet != nil:
		frame, detail = sheet.Frames[0], fmt.Sprintf(", %d frames", len(sheet.Frames))
	case file.Kind == project.Image:
		picture, _ := library.Image(file.Path)
		frame, detail = asset.Frame{Image: picture, Size: picture.Size()}, fmt.Sprintf(", %d×%d", picture.Size().X, picture.Size().Y)
		if size, isSheet := guessFrame(picture); isSheet {
			frame = asset.Frame{Image: picture.Cut(image.Rectangle{Max: size}), Size: size}
		}
	default:
		return thumbnail{}
	}
	size := fitting(frameSize(frame), paint.Box(0, 0, side, side), 1).Size()
	size = pt(math.Ceil(size.X), math.Ceil(size.Y))
	c.Reset(int(size.X), int(size.Y), color.NRGBA{})
	c.Even = true
	drawFrame(&c, frame, geom.Rect{Max: size})
	return thumbnail{picture: asset.NewImage(c.Render(nil)), size: frameSize(frame), detail: detail}
}
