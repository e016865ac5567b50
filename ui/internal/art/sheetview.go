package art

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"diorama/runtime/asset"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// sheetView shows a picture under the grid that slices it, with the form that sets that grid.
// The frames of an Aseprite sheet are set out side by side instead, and have no form.
type sheetView struct {
	*surface
	picture *asset.Image // nil for an Aseprite sheet
	slicing asset.Slicing
	sheet   *asset.Sheet
	// marked lists frames to stand out, in order. It may be nil.
	marked  func() []int
	changed func()

	form    fyne.CanvasObject
	entries []func()
	scale   float64 // 0 fits the room
	whole   geom.Rect
	boxes   []geom.Rect
}

func newSheetView(picture *asset.Image, slicing asset.Slicing, sheet *asset.Sheet) *sheetView {
	v := &sheetView{picture: picture, slicing: slicing, sheet: sheet, changed: func() {}}
	v.surface = newSurface(theme.Canvas, v.arrange, v.paint)
	v.zoom = func(steps int) {
		if v.picture != nil {
			v.scale = min(max(math.Pow(2, math.Round(math.Log2(v.whole.Size().X/sizeOf(v.picture).X))+float64(steps)), 1.0/16), 32)
		}
	}
	v.tip = func(at geom.Vec) string {
		if frame := v.frameAt(at); frame >= 0 && v.marked != nil {
			return fmt.Sprint("Frame ", frame)
		}
		return ""
	}
	if picture == nil {
		v.form = widgets.NewDimLabel("The sheet gives its own frames.")
		return v
	}
	v.form = v.newForm()
	v.reslice()
	return v
}

func (v *sheetView) newForm() fyne.CanvasObject {
	s, size := &v.slicing, v.picture.Size()
	count := func(side int, frame *int) (func() int, func(int)) {
		return func() int { return max((side-s.Margin+s.Spacing)/(*frame+s.Spacing), 0) },
			func(n int) { *frame = max((side-2*s.Margin-(n-1)*s.Spacing)/n, 1) }
	}
	plain := func(n *int) (func() int, func(int)) { return func() int { return *n }, func(to int) { *n = to } }
	number := func(title string, least, most int) func(get func() int, set func(int)) fyne.CanvasObject {
		return func(get func() int, set func(int)) fyne.CanvasObject {
			entry := widgets.NewEntry(func(text string) error {
				n, err := wholeNumber(title, text, least, most)
				if err == nil {
					set(n)
					v.reslice()
				}
				return err
			})
			v.entries = append(v.entries, func() { entry.SetValue(strconv.Itoa(get())) })
			return captioned(title, entry)
		}
	}
	return widgets.Column(4,
		widgets.Row(10, number("Columns", 1, size.X)(count(size.X, &s.Frame.X)), number("Rows", 1, size.Y)(count(size.Y, &s.Frame.Y))),
		widgets.Row(10, number("Width", 1, size.X)(plain(&s.Frame.X)), number("Height", 1, size.Y)(plain(&s.Frame.Y))),
		widgets.Row(10, number("Margin", 0, size.X-1)(plain(&s.Margin)), number("Spacing", 0, size.X)(plain(&s.Spacing))))
}

func captioned(title string, control fyne.CanvasObject) fyne.CanvasObject {
	return widgets.Grow(widgets.Row(4, widgets.Sized(54, theme.RowHeight, widgets.NewDimLabel(title)), widgets.Grow(control)))
}

func wholeNumber(name, text string, least, most int) (int, error) {
	v, err := field.Integer(name, 0, "").Coerce(value.Str(text))
	if err == nil && (v.Num() < float64(least) || v.Num() > float64(most)) {
		err = fmt.Errorf("%s must be from %d to %d", name, least, most)
	}
	return v.Int(), err
}

func (v *sheetView) reslice() {
	v.sheet = v.slicing.Sheet(v.picture)
	for _, show := range v.entries {
		show()
	}
	v.changed()
	v.Redraw()
}

// check returns an error if the grid cuts out nothing.
func (v *sheetView) check() error {
	if v.picture != nil && len(v.slicing.Boxes(v.picture.Size())) == 0 {
		return errors.New("not one piece of that size fits after the margin")
	}
	return nil
}

func (v *sheetView) arrange(room geom.Vec) geom.Vec {
	const gap = 16
	size, cuts := v.sources()
	scale := cmp.Or(v.scale, max(min((room.X-2*gap)/size.X, (room.Y-2*gap)/size.Y, 8), 1e-3))
	size = size.Mul(scale)
	v.whole = paint.Box(math.Round(max((room.X-size.X)/2, gap)), math.Round(max((room.Y-size.Y)/2, gap)), size.X, size.Y)
	toRoom := geom.Pose(v.whole.Min.X, v.whole.Min.Y, 0, scale, scale)
	v.boxes = v.boxes[:0]
	for _, cut := range cuts {
		v.boxes = append(v.boxes, toRoom.Bounds(paint.RectOf(cut)))
	}
	return pt(math.Floor(v.whole.Max.X+gap-1), math.Floor(v.whole.Max.Y+gap-1))
}

// sources returns the size of what is shown and the frames' places in it, in the picture's pixels.
func (v *sheetView) sources() (geom.Vec, []image.Rectangle) {
	if v.picture != nil {
		return sizeOf(v.picture), v.slicing.Boxes(v.picture.Size())
	}
	var cell image.Point
	for _, f := range v.sheet.Frames {
		cell = image.Pt(max(cell.X, f.Size.X, 1), max(cell.Y, f.Size.Y, 1))
	}
	columns := int(math.Ceil(math.Sqrt(float64(len(v.sheet.Frames)) * 1.3 * float64(cell.Y) / float64(cell.X))))
	var whole image.Rectangle
	cuts := make([]image.Rectangle, len(v.sheet.Frames))
	for i, f := range v.sheet.Frames {
		corner := image.Pt(i%columns*cell.X, i/columns*cell.Y)
		cuts[i], whole = image.Rectangle{corner, corner.Add(f.Size)}, whole.Union(image.Rectangle{corner, corner.Add(cell)})
	}
	return paint.RectOf(whole).Max, cuts
}

// frameAt returns the number of the frame at a point, or -1.
func (v *sheetView) frameAt(at geom.Vec) int {
	return slices.IndexFunc(v.boxes, func(box geom.Rect) bool { return box.Contains(at) })
}

func (v *sheetView) paint(c *paint.Canvas) {
	drawChecks(c, v.whole)
	drawImage(c, v.picture, v.whole)
	for i, box := range v.boxes {
		if v.picture == nil {
			drawFrame(c, v.sheet.Frames[i], box)
		}
		c.RectOutline(box, 0, 1, theme.Sky.Alpha(120).NRGBA())
	}
	if v.marked == nil {
		return
	}
	for _, i := range v.marked() {
		if i < len(v.boxes) {
			c.Rect(v.boxes[i], 0, theme.Accent.Alpha(40).NRGBA())
			c.RectOutline(v.boxes[i], 0, 2, theme.Accent.NRGBA())
		}
	}
	for i, box := range v.boxes {
		if oneRow := box.Min.Y == v.boxes[len(v.boxes)-1].Min.Y && box.Min.Y == v.boxes[0].Min.Y; oneRow && box.Size().X >= 18 {
			c.Text(strconv.Itoa(i), pt(box.Center().X, box.Min.Y-8), theme.Lettering(theme.Dim, paint.Center))
		} else if box.Size().X >= 40 && box.Size().Y >= 40 {
			drawBadge(c, strconv.Itoa(i), box.Min.Add(pt(3, 3)), paint.Fade(black, 0.55))
		}
	}
}

// roomyDialog shows a surface beside a column of controls.
func roomyDialog(w *Window, title string, view *surface, help string, side fyne.CanvasObject, choices ...widgets.Choice) *widgets.Popup {
	room := w.Canvas.Size()
	advice := widgets.NewDimLabel(help)
	advice.Shrink = true
	body := widgets.Row(14, widgets.Grow(widgets.Column(6, widgets.Grow(view), advice)), widgets.Sized(250, 0, side))
	return widgets.ShowDialog(w.Canvas, title, widgets.Sized(min(room.Width-100, 860), min(room.Height-160, 470), body), choices...)
}
