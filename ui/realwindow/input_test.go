//go:build unix

package realwindow

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"diorama/runtime/geom"
)

// matches compares a text with a pattern, which may start or end with * for any text.
func matches(pattern, text string) bool {
	core := strings.Trim(pattern, "*")
	switch starts, ends := strings.HasPrefix(pattern, "*"), strings.HasSuffix(pattern, "*"); {
	case starts && ends:
		return strings.Contains(text, core)
	case starts:
		return strings.HasSuffix(text, core)
	case ends:
		return strings.HasPrefix(text, core)
	}
	return text == core
}

// The parts of the window as it first opens, for narrowing a search.
var (
	anywhere        = image.Rect(0, 0, 1e4, 1e4)
	leftSide        = image.Rect(0, 36, 236, 700)
	rightSide       = image.Rect(960, 36, 1280, 700)
	bottomDock      = image.Rect(236, 520, 960, 700)
	blueprintsPanel = image.Rect(0, 420, 236, 700)
)

// all returns the texts and tooltips that match within an area, from top to bottom.
// Those that float come last, since a tooltip may or may not have appeared yet.
func (s screen) all(area image.Rectangle, pattern string) []spot {
	found := slices.DeleteFunc(slices.Clone(s.Spots), func(p spot) bool { return !p.middle().In(area) || !matches(pattern, p.Text) })
	rank := func(p spot) int {
		if p.Floats {
			return p.Box.Min.Y + anywhere.Max.Y
		}
		return p.Box.Min.Y
	}
	slices.SortStableFunc(found, func(a, b spot) int { return rank(a) - rank(b) })
	return found
}

func (s screen) has(pattern string) bool { return len(s.all(anywhere, pattern)) > 0 }

func (s screen) texts() []string {
	var texts []string
	for _, p := range s.Spots {
		if !p.Tip {
			texts = append(texts, p.Text)
		}
	}
	return texts
}

// beside returns the nearest text to the right of a label in the inspector: its value.
func (s screen) beside(label string) (spot, bool) {
	var best spot
	for _, l := range s.all(rightSide, label) {
		for _, p := range s.Spots {
			inLine := p.Box.Min.Y <= l.middle().Y && l.middle().Y < p.Box.Max.Y
			if !l.Tip && !p.Tip && inLine && p.Box.Min.X >= l.Box.Max.X && (best.Text == "" || p.Box.Min.X < best.Box.Min.X) {
				best = p
			}
		}
		if best.Text != "" {
			break
		}
	}
	return best, best.Text != ""
}

func (p spot) middle() image.Point { return p.Box.Min.Add(p.Box.Max).Div(2) }

// findIn waits for a text or tooltip within an area, and returns the middle of the topmost.
func (w *window) findIn(area image.Rectangle, pattern string) image.Point {
	w.t.Helper()
	s := w.until(strconv.Quote(pattern), func(s screen) bool { return len(s.all(area, pattern)) > 0 })
	return s.all(area, pattern)[0].middle()
}

func (w *window) find(pattern string) image.Point {
	w.t.Helper()
	return w.findIn(anywhere, pattern)
}

// gone waits until nothing on the screen matches.
func (w *window) gone(pattern string) {
	w.t.Helper()
	w.until("the end of "+strconv.Quote(pattern), func(s screen) bool { return !s.has(pattern) })
}

func (w *window) wantTitle(title string) {
	w.t.Helper()
	w.until("the title "+strconv.Quote(title), func(s screen) bool { return s.Title == title })
}

// reach scrolls the inspector until a text is well in view, and returns its middle.
func (w *window) reach(pattern string) image.Point {
	w.t.Helper()
	inView, edge := image.Rect(960, 70, 1280, 650), image.Pt(967, 400)
	for turn := 0; len(w.screen().all(inView, pattern)) == 0 && turn < 8; turn++ {
		if turn == 0 {
			w.scroll(edge, 60)
		} else {
			w.scroll(edge, -12)
		}
	}
	return w.findIn(inView, pattern)
}

// addComponent attaches a component to the selection.
func (w *window) addComponent(name string) {
	w.t.Helper()
	w.click("Add component")
	w.enter(name)
}

// wantValue waits until an inspector row shows a value.
func (w *window) wantValue(label, want string) {
	w.t.Helper()
	w.reach(label)
	w.until(label+" = "+want, func(s screen) bool {
		p, _ := s.beside(label)
		return p.Text == want
	})
}

// setValue types a value into an inspector row.
func (w *window) setValue(label, text string) {
	w.t.Helper()
	w.reach(label)
	var at spot
	w.until("the row "+label, func(s screen) (ok bool) {
		at, ok = s.beside(label)
		return ok
	})
	w.clickAt(at.middle())
	w.enter(text)
}

// setLongText types over the inspector's text of several lines, which stands under the label "Text".
func (w *window) setLongText(text string) {
	w.t.Helper()
	w.scroll(image.Pt(967, 400), 60)
	label := slices.MinFunc(w.screen().all(rightSide, "Text"), func(a, b spot) int { return a.Box.Min.X - b.Box.Min.X })
	w.clickAt(label.middle().Add(image.Pt(150, 40)))
	w.key("ctrl+a")
	w.typeText(text)
	w.key("ctrl+Return")
}

// inScene returns where a point of the scene is in the window.
func (w *window) inScene(x, y float64) image.Point {
	w.t.Helper()
	p := w.until("the viewport", func(s screen) bool { return !s.Viewport.Empty() }).Scene.Apply(geom.Vec{X: x, Y: y})
	return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y)))
}

// send gives xdotool a command and waits for the editor to take it in.
func (w *window) send(args ...string) {
	w.t.Helper()
	w.run(args...)
	w.screen()
}

func (w *window) moveTo(p image.Point, then ...string) []string {
	p = p.Mul(w.scale)
	return append([]string{"mousemove", strconv.Itoa(p.X), strconv.Itoa(p.Y)}, then...)
}

func (w *window) point(p image.Point) { w.t.Helper(); w.send(w.moveTo(p)...) }
func (w *window) clickAt(p image.Point) {
	w.t.Helper()
	w.send(w.moveTo(p, "mousedown", "1", "mouseup", "1")...)
}
func (w *window) click(pattern string) { w.t.Helper(); w.clickAt(w.find(pattern)) }

func (w *window) rightClickAt(p image.Point) {
	w.t.Helper()
	w.send(w.moveTo(p, "mousedown", "3", "mouseup", "3")...)
}

// doubleClickAt holds the editor still until both clicks are sent, so that no slow frame comes between them.
func (w *window) doubleClickAt(p image.Point) {
	w.t.Helper()
	w.point(p)
	w.must(w.editor.Process.Signal(syscall.SIGSTOP))
	w.run("mousedown", "1", "mouseup", "1", "mousedown", "1", "mouseup", "1")
	w.must(w.editor.Process.Signal(syscall.SIGCONT))
	w.screen()
}

// scroll turns the wheel over a place: up for a positive count.
func (w *window) scroll(p image.Point, notches int) {
	w.t.Helper()
	button := "4"
	if notches < 0 {
		button, notches = "5", -notches
	}
	w.send(w.moveTo(p, "click", "--delay", "1", "--repeat", strconv.Itoa(notches), button)...)
}

// dragTo presses at one place and moves to another; release ends the drag. drag does both.
func (w *window) dragTo(from, to image.Point) {
	w.t.Helper()
	w.send(w.moveTo(from, "mousedown", "1")...)
	w.send(append(w.moveTo(from.Add(to).Div(2)), w.moveTo(to)...)...)
}

func (w *window) release() { w.t.Helper(); w.send("mouseup", "1") }

func (w *window) drag(from, to image.Point) {
	w.t.Helper()
	w.dragTo(from, to)
	w.release()
}

// key presses keys in turn, by xdotool's names: "F5", "ctrl+shift+z", "Return".
func (w *window) key(keys ...string) {
	w.t.Helper()
	for _, key := range keys {
		w.send("key", "--delay", "0", key)
	}
}

func (w *window) typeText(text string) { w.t.Helper(); w.send("type", "--delay", "1", "--", text) }

// enter types a text and presses Return.
func (w *window) enter(text string) {
	w.t.Helper()
	w.typeText(text)
	w.key("Return")
}

// choose picks a line of one of the window's menus.
func (w *window) choose(menu, line string) {
	w.t.Helper()
	w.click(menu)
	w.click(line)
}

func (w *window) clickIn(area image.Rectangle, pattern string) {
	w.t.Helper()
	w.clickAt(w.findIn(area, pattern))
}

// command runs what Ctrl+K finds first.
func (w *window) command(name string) {
	w.t.Helper()
	w.key("ctrl+k")
	w.enter(name)
}

// selectThing clicks a Thing in the hierarchy.
func (w *window) selectThing(name string) { w.t.Helper(); w.clickAt(w.findIn(leftSide, name)) }

// saveAs answers the dialog that Ctrl+S opens for a scene with no file.
func (w *window) saveAs(name string) {
	w.t.Helper()
	w.key("ctrl+s")
	w.find("New folder")
	w.enter(fmt.Sprintf("%s/%s", w.dir, name))
}
