//go:build unix

package realwindow

import (
	"bytes"
	"encoding/binary"
	"flag"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var retake = flag.Bool("pictures", false, "take the pictures in docs/images again")

// picture returns the screen's pixels. Xvfb keeps them in a file, as an X window dump.
func (w *window) picture() *image.RGBA {
	w.t.Helper()
	dump, err := os.ReadFile(filepath.Join(filepath.Dir(w.log), "Xvfb_screen0"))
	w.must(err)
	header := func(field int) int { return int(binary.BigEndian.Uint32(dump[4*field:])) }
	picture := image.NewRGBA(image.Rect(0, 0, header(4), header(5)))
	pixels := dump[header(0)+12*header(19):] // after the header and the colour map
	for i := 0; i < len(picture.Pix); i += 4 {
		picture.Pix[i], picture.Pix[i+1], picture.Pix[i+2], picture.Pix[i+3] = pixels[i+2], pixels[i+1], pixels[i], 255
	}
	return picture
}

func (w *window) encode(area image.Rectangle) []byte {
	var out bytes.Buffer
	w.must((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, w.picture().SubImage(area)))
	return out.Bytes()
}

// shot leaves a screenshot in the folder that DIORAMA_SHOTS names, if it is set.
func (w *window) shot(name string) {
	w.t.Helper()
	if dir := os.Getenv("DIORAMA_SHOTS"); dir != "" {
		w.must(os.WriteFile(filepath.Join(dir, filepath.Base(name)+".png"), w.encode(anywhere), 0o666))
	}
}

// illustrate is shot, and with -pictures makes a part of the screen one of the manual's pictures.
func (w *window) illustrate(name string, area image.Rectangle) {
	w.t.Helper()
	if w.shot(name); *retake {
		w.keepPicture(name, w.encode(area))
	}
}

func (w *window) keepPicture(name string, data []byte) {
	w.t.Helper()
	if *retake {
		w.must(os.WriteFile(filepath.Join("..", "..", "docs", "images", name+".png"), data, 0o666))
	}
}

// pose opens an example for a picture, saved in a folder of its name, at the end of a play-test's lines.
func pose(t *testing.T, size image.Point, example, lines string) *window {
	if !*retake {
		t.Skip("it is for -pictures")
	}
	w := newScreen(t, size, 1)
	w.launch("example:" + example)
	w.key("ctrl+s")
	w.find("New folder")
	w.enter(example)
	w.gone("New folder")
	w.write(example+"/pose.playtest", "scene "+example+".scene.json\n"+lines+"\nexpect true")
	w.click("Tests")
	w.click("pose")
	w.find("Paused*")
	w.send("getwindowfocus", "windowsize", "100%", "100%")
	w.until("the window's new size", func(s screen) bool { return s.Viewport.Dx() > size.X-600 })
	w.gone("Saved*")
	return w
}

var (
	roomy      = image.Pt(1600, 900)
	roomyCards = image.Rect(1280, 36, 1600, 880)
)

func TestPictureOfTheEditor(t *testing.T) {
	w := pose(t, roomy, "arena", "hold Right\nwait 50\nrelease Right\nhold Down\nwait 20\nrelease Down\nhold Left\nwait 40\nrelease Left\nwait 30")
	w.selectThing("ghosts")
	w.key("Right")
	w.selectThing("hero")
	w.clickIn(roomyCards, "Sprite")
	w.point(image.Pt(1100, 16))
	w.illustrate("editor", anywhere)
}

func TestPictureOfAReplay(t *testing.T) {
	w := pose(t, roomy, "platformer", "press Return\nwait 60\nhold Right\nwait 62\nhold Space\nwait 30\nrelease Space\nwait 40\nhold Space\nwait 30\nrelease Space\nwait 25")
	w.selectThing("fox")
	w.key("F4", "F4", "F4")
	for _, card := range []string{"Sprite", "Collider"} {
		w.clickIn(roomyCards, card)
	}
	w.clickAt(w.findIn(roomyCards, "Jump height").Add(image.Pt(150, 0)))
	w.enter("200")
	w.point(image.Pt(1100, 16))
	w.until("the new path", func(screen) bool {
		w.key("ctrl+period", "ctrl+comma") // a busy machine traces a shorter one
		return w.count(color.RGBA{R: 0xff, G: 0xd2, B: 0x3f, A: 0xff}, image.Rect(1060, 100, 1270, 660)) > 40
	})
	w.illustrate("rewind", anywhere)
}

// count returns how many pixels of an area have a colour.
func (w *window) count(want color.RGBA, area image.Rectangle) (n int) {
	picture := w.picture()
	for i := range area.Dx() * area.Dy() {
		if picture.RGBAAt(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()) == want {
			n++
		}
	}
	return n
}

func TestPictureOfWhy(t *testing.T) {
	pass := "within 900 findAll('StateMachine').some(t => t.get('stateMachine').state == 'move')\npress Space\nwait 5\n"
	w := pose(t, image.Pt(1280, 720), "tactics", "press Return\n"+strings.Repeat(pass, 13))
	w.command("Knight")
	w.clickAt(w.reach("HP"))
	w.click("Why this value?")
	w.find("Each change since*")
	w.clickIn(bottomDock, "*→*")
	w.find("Ran *")
	w.point(image.Pt(900, 16))
	w.illustrate("why", anywhere)
}

func TestPictureOfPoison(t *testing.T) {
	w := pose(t, image.Pt(1280, 720), "arena", "wait 1")
	w.key("F5")
	w.selectThing("hero")
	w.key("ctrl+3")
	w.makePoison()
	w.key("ctrl+1")
	for _, card := range []string{"Transform", "Sprite", "Collider", "Top-down", "Health Bar", "Team"} {
		w.clickAt(w.reach(card))
	}
	w.setValue("Invulnerable for", "0")
	w.click("Console")
	w.key("F5")
	w.waitForLessHP(26)
	w.key("F6")
	w.point(image.Pt(900, 16))
	w.illustrate("component-play", anywhere)
}
