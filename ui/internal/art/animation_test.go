package art

import (
	"os"
	"path/filepath"
	"testing"

	"diorama/internal/project"
)

func TestAPlacedAnimationPlaysItsClip(t *testing.T) {
	d := newDesk(t, "")
	data, err := os.ReadFile("../../../internal/formats/testdata/three.gif")
	if err != nil {
		t.Fatal(err)
	}
	d.write(t, filepath.Join(d.folder, "flame.gif"), data)
	file := project.File{Path: "flame.gif", Kind: project.Image}
	if err := d.w.place(entry{File: file}, pt(5, 5)); err != nil {
		t.Fatal(err)
	}
	clip, detail := d.ed.Read(d.ed.Top(), "sprite.clip").Value.Str(), makeThumbnail(d.ed.Doc.Assets(), file).detail
	if clip != "play" || detail != ", 3 frames" || d.Canvas.Overlays().Top() != nil {
		t.Errorf("it plays %q, and its thumbnail says %q", clip, detail)
	}
}
