package widgets

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Flusher is a focusable widget that may hold an edit which it has not yet reported.
type Flusher interface{ Flush() }

// Flush makes the widget with the focus report its edit. Call it before anything that acts on the
// document or changes the selection, so that half-typed text lands where it was meant to.
func Flush(c fyne.Canvas) {
	if c == nil {
		return
	}
	if f, ok := c.Focused().(Flusher); ok {
		f.Flush()
	}
}

// ShortcutTaker is a focusable widget that wants some of the Edit menu's shortcuts for itself: Fyne's
// Undo, Redo, Cut, Copy, Paste and SelectAll, and Ctrl+D. The window offers them to the widget with the
// focus before it acts on the scene. A fyne.Shortcutable that is no ShortcutTaker gets them all.
type ShortcutTaker interface {
	fyne.Shortcutable
	TakesShortcut(fyne.Shortcut) bool
}

// OfferShortcut gives a shortcut to the widget with the focus, and reports whether it was taken.
func OfferShortcut(c fyne.Canvas, s fyne.Shortcut) bool {
	target, ok := c.Focused().(fyne.Shortcutable)
	if !ok {
		return false
	}
	if taker, ok := target.(ShortcutTaker); ok && !taker.TakesShortcut(s) {
		return false
	}
	target.TypedShortcut(s)
	return true
}

// IsReturn reports whether a key is Return, or the keypad's Enter.
func IsReturn(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }

// ShiftHeld reports whether a Shift key is down.
func ShiftHeld() bool { return Modifiers()&fyne.KeyModifierShift != 0 }

// PassKey hands a function key (F1 to F12) to the window, and reports whether it was one.
// Every focusable widget calls it first in TypedKey, or F5 would be dead while it has the focus.
func PassKey(from fyne.CanvasObject, e *fyne.KeyEvent) bool {
	name := string(e.Name)
	if len(name) < 2 || name[0] != 'F' || name[1] < '1' || name[1] > '9' {
		return false
	}
	if c := CanvasOf(from); c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(e)
	}
	return true
}

// CatchEscape lets Escape cancel a drag on a widget that cannot have the focus. It takes the focus
// from whatever has it, and swallows all keys until release is called.
func CatchEscape(on fyne.CanvasObject, cancel func()) (release func()) {
	c := CanvasOf(on)
	if c == nil {
		return func() {}
	}
	c.Unfocus()
	before := c.OnTypedKey()
	c.SetOnTypedKey(func(e *fyne.KeyEvent) {
		if e.Name == fyne.KeyEscape {
			cancel()
		}
	})
	keys, ok := c.(desktop.Canvas)
	if !ok {
		return func() { c.SetOnTypedKey(before) }
	}
	down := keys.OnKeyDown()
	keys.SetOnKeyDown(nil)
	return func() {
		c.SetOnTypedKey(before)
		keys.SetOnKeyDown(down)
	}
}

// KeyText spells a shortcut such as "Ctrl+S" as this system's keyboard does.
func KeyText(keys string) string {
	keys = strings.NewReplacer("+Next", "+PageDown", "+Prior", "+PageUp").Replace(keys)
	if runtime.GOOS == "darwin" {
		return strings.ReplaceAll(keys, "Ctrl+", "Cmd+")
	}
	return keys
}
