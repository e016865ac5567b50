package widgets

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/theme"
)

// Entry edits a text and reports it once: on Return (Ctrl+Return with many lines), when it loses the
// focus, or on Flush. Escape brings back the value that was shown.
type Entry struct {
	widget.Entry
	Tooltip
	// OnCommit gets text that the user changed. If it returns an error, the entry keeps the text and is
	// marked with the reason. It may call SetValue, to show the text as it was understood.
	OnCommit func(text string) error
	// OnTyped runs for each change that the user makes.
	OnTyped func(text string)
	// OnFirst sees a character that would be all of the text, and returns true if it has dealt with it.
	OnFirst func(typed rune) bool
	// OnKey sees each key first, and returns true for one that it has dealt with.
	OnKey func(e *fyne.KeyEvent) bool
	// OnDone runs after Return has committed (true) or Escape has cancelled (false).
	// Without it, the entry gives up the focus.
	OnDone func(committed bool)
	// OnFocus runs when the focus comes and, after the commit, when it goes.
	OnFocus func(focused bool)
	// OnError runs when the reason for the mark changes; it is empty when the mark goes.
	OnError func(reason string)
	// Menu, if it is set and lists anything, takes the place of the text's own menu on a right-click.
	Menu func() []Item

	value, reason, resting string
	dirty, muted, hasFocus bool
	takesTab               bool
	restingInk             theme.Ink
}

// NewEntry returns an entry of one line. Commit may be nil.
func NewEntry(commit func(text string) error) *Entry {
	e := &Entry{OnCommit: commit}
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	e.OnChanged = e.changed
	e.ExtendBaseWidget(e)
	return e
}

// NewMultiLineEntry returns an entry of several lines, which wrap.
func NewMultiLineEntry(commit func(text string) error) *Entry {
	e := NewEntry(commit)
	e.MultiLine, e.Wrapping = true, fyne.TextWrapWord
	return e
}

// NewFilter returns an entry that reports each change, and that Escape empties.
func NewFilter(placeholder string, typed func(text string)) *Entry {
	e := NewEntry(nil)
	e.PlaceHolder, e.OnTyped = placeholder, typed
	e.OnKey = func(key *fyne.KeyEvent) bool {
		if key.Name == fyne.KeyEscape && e.Text != "" {
			e.Reset("")
			typed("")
		}
		return false
	}
	return e
}

// SetValue shows a value. Text that the user is still typing stays, and so does refused text for as
// long as the value is the same.
func (e *Entry) SetValue(text string) {
	if e.dirty || (text == e.value && e.reason != "") {
		e.value = text
		return
	}
	e.Reset(text)
}

// Reset shows a value, and drops whatever was typed or marked. Use it when the entry comes to stand
// for something else.
func (e *Entry) Reset(text string) {
	e.value, e.dirty = text, false
	e.mark("")
	if text != e.Text {
		e.muted = true
		e.SetText(text)
		e.muted = false
	}
}

// Revert drops whatever was typed or marked.
func (e *Entry) Revert() { e.Reset(e.value) }

// SetResting sets the words that stand for the text while the entry has no focus and no mark. With none, the text shows.
func (e *Entry) SetResting(words string, ink theme.Ink) {
	if words != e.resting || ink != e.restingInk {
		e.resting, e.restingInk = words, ink
		e.Refresh()
	}
}

// Resting returns the words that stand for the text at this moment, or "".
func (e *Entry) Resting() string {
	if e.hasFocus || e.reason != "" {
		return ""
	}
	return e.resting
}

// TypedRune implements fyne.Focusable.
func (e *Entry) TypedRune(r rune) {
	if e.OnFirst == nil || e.SelectedText() != e.Text || !e.OnFirst(r) {
		e.Entry.TypedRune(r)
	}
}

// mark marks the entry as bad, with a reason that its tooltip gives. The empty reason clears the mark.
func (e *Entry) mark(reason string) {
	if reason == e.reason {
		return
	}
	e.reason = reason
	e.Refresh()
	if e.OnError != nil {
		e.OnError(reason)
	}
}

// Reason returns why the entry is marked as bad, or "".
func (e *Entry) Reason() string { return e.reason }

// Editing reports whether the entry holds typed text that it has not reported.
func (e *Entry) Editing() bool { return e.dirty }

// TappedSecondary implements fyne.SecondaryTappable.
func (e *Entry) TappedSecondary(at *fyne.PointEvent) {
	if e.Menu == nil || len(e.Menu()) == 0 {
		e.Entry.TappedSecondary(at)
		return
	}
	c := CanvasOf(e)
	Flush(c)
	c.Unfocus()
	ShowMenu(c, at.AbsolutePosition, e.Menu()...)
}

// TakeTab makes Tab reach OnKey rather than move the focus.
func (e *Entry) TakeTab(take bool) { e.takesTab = take }

// AcceptsTab implements fyne.Tabbable.
func (e *Entry) AcceptsTab() bool { return e.takesTab }

// SelectAll selects the whole text.
func (e *Entry) SelectAll() { e.Entry.TypedShortcut(&fyne.ShortcutSelectAll{}) }

// Flush commits the text if the user has changed it.
func (e *Entry) Flush() {
	if !e.dirty {
		return
	}
	e.dirty = false
	e.mark("")
	if e.OnCommit != nil {
		if err := e.OnCommit(e.Text); err != nil {
			e.mark(err.Error())
			return
		}
	}
	e.value = e.Text
}

func (e *Entry) changed(text string) {
	if e.muted {
		return
	}
	e.dirty = true
	if e.OnTyped != nil {
		e.OnTyped(text)
	}
}

// FocusGained selects a single line, so that typing replaces it.
func (e *Entry) FocusGained() {
	e.hasFocus = true
	e.Entry.FocusGained()
	if !e.MultiLine && !e.dirty {
		e.SelectAll()
	}
	if e.OnFocus != nil {
		e.OnFocus(true)
	}
}

// FocusLost commits.
func (e *Entry) FocusLost() {
	e.Entry.FocusLost() // first, since only the full renderer can stop the cursor's blinking
	e.hasFocus = false
	e.Flush()
	e.Refresh()
	if e.OnFocus != nil {
		e.OnFocus(false)
	}
}

// MouseDown leaves the text selected on the click that brings the focus.
func (e *Entry) MouseDown(m *desktop.MouseEvent) {
	e.Tooltip.MouseOut()
	if !e.hasFocus {
		if Focus(e); !e.MultiLine {
			return
		}
	}
	e.Entry.MouseDown(m)
}

// MouseIn shows the reason for a mark in place of the tooltip.
func (e *Entry) MouseIn(m *desktop.MouseEvent) {
	if e.reason == "" {
		e.Tooltip.MouseIn(m)
		return
	}
	e.on = CanvasOf(e)
	ShowTip(e.on, m.AbsolutePosition, "warning", e.reason)
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	switch {
	case e.OnKey != nil && e.OnKey(key), PassKey(e, key):
	case key.Name == fyne.KeyEscape:
		e.Reset(e.value)
		e.done(false)
	case IsReturn(key.Name) && !e.MultiLine:
		e.submit()
	default:
		e.Entry.TypedKey(key)
	}
}

// TakesShortcut leaves undo and redo to the document, unless there is typing to undo.
func (e *Entry) TakesShortcut(s fyne.Shortcut) bool {
	switch s.(type) {
	case *fyne.ShortcutUndo, *fyne.ShortcutRedo:
		return e.dirty && e.Text != e.value
	}
	return true
}

// TypedShortcut implements fyne.Shortcutable.
func (e *Entry) TypedShortcut(s fyne.Shortcut) {
	if custom, ok := s.(*desktop.CustomShortcut); ok && IsReturn(custom.KeyName) {
		e.submit()
		return
	}
	e.Entry.TypedShortcut(s)
}

func (e *Entry) submit() {
	if e.Flush(); e.reason == "" {
		e.done(true)
	} else if e.OnError == nil {
		ToastError(CanvasOf(e), errors.New(e.reason))
	}
}

func (e *Entry) done(committed bool) {
	if e.OnDone != nil {
		e.OnDone(committed)
	} else if c := CanvasOf(e); c != nil && c.Focused() == e {
		c.Unfocus()
	}
}
