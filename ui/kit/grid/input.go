package grid

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/field"
	"diorama/runtime/table"
	"diorama/ui/kit/widgets"
)

// drag is what a held button moves.
type drag uint8

const (
	noDrag drag = iota
	cellsDrag
	downBarDrag
	acrossBarDrag
)

func (g *Grid) report(err error) { widgets.ToastError(widgets.CanvasOf(g), err) }

func (g *Grid) newEntry() *widgets.Entry {
	e := widgets.NewEntry(func(text string) error {
		if g.editing == nil {
			return nil
		}
		change := *g.editing
		change.Text = strings.ReplaceAll(text, lineBreak, "\n")
		return g.set([]table.Change{change})
	})
	leave := func(key fyne.KeyName) {
		g.editing = nil
		widgets.Focus(g)
		g.step(key, false)
	}
	e.OnDone = func(committed bool) { leave(map[bool]fyne.KeyName{true: fyne.KeyDown}[committed]) }
	e.OnKey = func(key *fyne.KeyEvent) bool {
		if key.Name != fyne.KeyTab && key.Name != fyne.KeyUp && key.Name != fyne.KeyDown {
			return false
		}
		if e.Flush(); e.Reason() == "" {
			leave(key.Name)
		} else {
			g.report(errors.New(e.Reason()))
		}
		return true
	}
	e.OnFocus = func(focused bool) {
		if !focused && g.editing != nil {
			if g.editing = nil; e.Reason() != "" {
				g.report(errors.New(e.Reason()))
			}
			g.Refresh()
		}
	}
	e.TakeTab(true)
	e.Hide()
	return e
}

// edit opens the cell at the cursor for typing, and reports whether it can be.
func (g *Grid) edit() bool {
	if err := g.set(nil); err != nil || len(g.widths) == 0 {
		g.report(err)
		return false
	}
	at := g.within(g.cursor)
	g.editing = &table.Change{Row: g.rowOn(at.line), Column: at.column}
	g.entry.Reset(strings.ReplaceAll(g.text(at), "\n", lineBreak))
	g.moveTo(at, false)
	widgets.Focus(g.entry)
	return true
}

// flip switches the cell at the cursor, and reports whether it is a switch.
func (g *Grid) flip() bool {
	at := g.within(g.cursor)
	if at.line >= len(g.order) || g.source.Columns[at.column].Type != field.TypeBoolean {
		return false
	}
	g.report(g.fill(table.Flipped(g.text(at))))
	return true
}

// step moves the cursor as a key does.
func (g *Grid) step(key fyne.KeyName, extend bool) {
	at, page := g.within(g.cursor), g.linesInView()
	by := map[fyne.KeyName]place{fyne.KeyUp: {-1, 0}, fyne.KeyDown: {1, 0}, fyne.KeyLeft: {0, -1}, fyne.KeyRight: {0, 1}, fyne.KeyTab: {0, 1},
		fyne.KeyPageUp: {-page, 0}, fyne.KeyPageDown: {page, 0}, fyne.KeyHome: {-at.line, 0}, fyne.KeyEnd: {g.lines(), 0}}[key]
	if key == fyne.KeyTab && widgets.ShiftHeld() {
		by = place{0, -1}
	} else if key == fyne.KeyTab && at.column == len(g.widths)-1 {
		by = place{1, -at.column}
	}
	if by == (place{}) {
		g.Refresh()
		return
	}
	g.moveTo(place{at.line + by.line, at.column + by.column}, extend && key != fyne.KeyTab)
}

// FocusGained implements fyne.Focusable.
func (g *Grid) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (g *Grid) FocusLost() {}

// AcceptsTab implements fyne.Tabbable.
func (g *Grid) AcceptsTab() bool { return true }

// TypedRune starts to replace the cell at the cursor.
func (g *Grid) TypedRune(r rune) {
	if (r != ' ' || !g.flip()) && g.edit() {
		g.entry.TypedRune(r)
	}
}

// TypedKey implements fyne.Focusable.
func (g *Grid) TypedKey(e *fyne.KeyEvent) {
	switch {
	case widgets.IsReturn(e.Name) || e.Name == fyne.KeyF2:
		g.edit()
	case widgets.PassKey(g, e):
	case e.Name == fyne.KeyDelete || e.Name == fyne.KeyBackspace:
		g.report(g.fill(""))
	case e.Name == fyne.KeyEscape && g.OnEscape != nil:
		g.OnEscape()
	default:
		g.step(e.Name, widgets.ShiftHeld())
	}
}

// TakesShortcut leaves undo and redo to the document.
func (g *Grid) TakesShortcut(s fyne.Shortcut) bool {
	switch s.(type) {
	case *fyne.ShortcutUndo, *fyne.ShortcutRedo:
		return false
	}
	return true
}

// TypedShortcut implements fyne.Shortcutable.
func (g *Grid) TypedShortcut(s fyne.Shortcut) {
	switch clipboard := fyne.CurrentApp().Clipboard(); s.(type) {
	case *fyne.ShortcutCopy:
		clipboard.SetContent(g.Copy())
	case *fyne.ShortcutCut:
		clipboard.SetContent(g.Copy())
		g.report(g.fill(""))
	case *fyne.ShortcutPaste:
		g.report(g.Paste(clipboard.Content()))
	case *fyne.ShortcutSelectAll:
		g.cursor, g.anchor = place{}, place{len(g.order) - 1, len(g.widths) - 1}
		g.Refresh()
	}
}

// MouseDown implements desktop.Mouseable.
func (g *Grid) MouseDown(e *desktop.MouseEvent) {
	widgets.Focus(g)
	g.tip.MouseOut()
	g.dragging = noDrag
	at, last := g.at(e.Position), g.lastFirst()
	from, to := g.selection()
	switch primary := e.Button == desktop.MouseButtonPrimary; {
	case last.line > 0 && e.Position.X > g.Size().Width-barWidth:
		g.dragging = downBarDrag
	case last.column > 0 && e.Position.Y > g.Size().Height-barWidth:
		g.dragging = acrossBarDrag
	case at.column >= len(g.widths) || at.line >= g.lines():
	case at.line < 0:
		if primary && at.column >= 0 {
			g.Sort(at.column)
		}
	case !primary && at.line >= from.line && at.line <= to.line:
	case at.column < 0:
		if e.Modifier&fyne.KeyModifierShift == 0 {
			g.anchor.line = at.line
		}
		g.cursor, g.anchor.column = place{at.line, 0}, len(g.widths)-1
		g.Refresh()
	case primary && g.clicks.Double(e.Position):
		g.opens = true
	default:
		g.dragging = cellsDrag
		g.moveTo(at, e.Modifier&fyne.KeyModifierShift != 0)
	}
}

// MouseUp opens a menu, or the cell that was clicked twice.
func (g *Grid) MouseUp(e *desktop.MouseEvent) {
	at, opens := g.at(e.Position), g.opens
	switch g.opens = false; {
	case opens:
		_ = g.flip() || g.edit()
	case e.Button != desktop.MouseButtonSecondary || at.column >= len(g.widths):
	case at.line >= 0:
		widgets.ShowMenu(widgets.CanvasOf(g), e.AbsolutePosition, g.menu()...)
	case at.column >= 0 && g.source.Menu != nil:
		widgets.ShowMenu(widgets.CanvasOf(g), e.AbsolutePosition, g.source.Menu(at.column)...)
	}
}

func (g *Grid) menu() []widgets.Item {
	rows, fixed := g.selectedRows(), g.source.Set == nil
	remove := "Remove the row"
	if len(rows) > 1 {
		remove = fmt.Sprintf("Remove %d rows", len(rows))
	}
	return []widgets.Item{
		{Title: "Copy", Icon: "copy", Note: "Ctrl+C", Pick: func() { g.TypedShortcut(&fyne.ShortcutCopy{}) }},
		{Title: "Paste", Icon: "paste", Note: "Ctrl+V", Disabled: fixed, Pick: func() { g.TypedShortcut(&fyne.ShortcutPaste{}) }},
		{Title: remove, Icon: "delete", Rule: true, Disabled: fixed || len(rows) == 0, Pick: func() {
			g.report(g.source.Remove(rows))
			g.moveTo(g.cursor, false)
		}},
	}
}

// Dragged implements fyne.Draggable.
func (g *Grid) Dragged(e *fyne.DragEvent) {
	switch last := g.lastFirst(); g.dragging {
	case downBarDrag:
		g.first.line = int(float32(last.line+1) * (e.Position.Y - lineHeight) / max(g.Size().Height-lineHeight, 1))
	case acrossBarDrag:
		g.first.column = int(float32(last.column+1) * (e.Position.X - gutter) / max(g.Size().Width-gutter, 1))
	case cellsDrag:
		at := g.at(e.Position)
		g.moveTo(place{max(at.line, g.first.line-1), max(at.column, g.first.column-1)}, true)
	}
	g.first = place{max(g.first.line, 0), max(g.first.column, 0)}
	g.Refresh()
}

// DragEnd implements fyne.Draggable.
func (g *Grid) DragEnd() { g.dragging = noDrag }

// Scrolled implements fyne.Scrollable.
func (g *Grid) Scrolled(e *fyne.ScrollEvent) {
	if g.editing != nil {
		widgets.Focus(g)
	}
	const perColumn, perLine = 25, lineHeight / 3
	g.scrolled[0], g.scrolled[1] = g.scrolled[0]-e.Scrolled.DX, g.scrolled[1]-e.Scrolled.DY
	columns, lines := int(g.scrolled[0]/perColumn), int(g.scrolled[1]/perLine)
	g.scrolled[0], g.scrolled[1] = g.scrolled[0]-float32(columns*perColumn), g.scrolled[1]-float32(lines*perLine)
	g.first = place{max(g.first.line+lines, 0), max(g.first.column+columns, 0)}
	g.tip.MouseOut()
	g.Refresh()
}

// MouseIn implements desktop.Hoverable.
func (g *Grid) MouseIn(e *desktop.MouseEvent) { g.MouseMoved(e) }

// MouseMoved shows a cell's problem as a tooltip.
func (g *Grid) MouseMoved(e *desktop.MouseEvent) {
	g.tip.MouseMoved(e)
	if at := g.at(e.Position); at != g.hovered {
		g.tip.MouseOut()
		g.hovered, g.tip.Tip = at, g.problem(at)
		g.tip.MouseIn(e)
	}
}

// MouseOut implements desktop.Hoverable.
func (g *Grid) MouseOut() { g.tip.MouseOut() }
