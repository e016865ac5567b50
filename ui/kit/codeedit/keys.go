package codeedit

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/ui/kit/widgets"
)

// FocusGained shows the caret.
func (e *Editor) FocusGained() {
	e.focused = true
	e.Refresh()
}

// FocusLost commits the text.
func (e *Editor) FocusLost() {
	e.focused, e.shift = false, false
	e.offer.Hide()
	e.Flush()
	e.Refresh()
}

// AcceptsTab keeps Tab for indenting.
func (e *Editor) AcceptsTab() bool { return true }

// KeyDown notes Shift, which Fyne leaves out of key events.
func (e *Editor) KeyDown(key *fyne.KeyEvent) { e.shift = e.shift || isShift(key) }

// KeyUp notes Shift.
func (e *Editor) KeyUp(key *fyne.KeyEvent) { e.shift = e.shift && !isShift(key) }

func isShift(key *fyne.KeyEvent) bool {
	return key.Name == desktop.KeyShiftLeft || key.Name == desktop.KeyShiftRight
}

// TypedRune types a character, and offers completions for the word that it is part of.
func (e *Editor) TypedRune(r rune) {
	e.edit(func() { e.buf.typeRune(r) })
	if isWord(r) || r == '.' || r == '\'' || r == '"' || e.Language == Yarn {
		e.complete(false)
	}
}

// TypedKey moves the caret or edits.
func (e *Editor) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyF3 {
		e.findAgain(map[bool]int{false: 1, true: -1}[e.shift])
		return
	}
	if widgets.PassKey(e, key) || e.offer.Key(key) || e.motionKey(key.Name) {
		return
	}
	switch b := e.buf; key.Name {
	case fyne.KeyReturn, fyne.KeyEnter:
		e.edit(b.newLine)
	case fyne.KeyBackspace:
		completing := e.offer.Showing()
		e.edit(b.backspace)
		if completing {
			e.complete(false)
		}
	case fyne.KeyDelete:
		e.edit(func() { b.erase(b.caret + 1) })
	case fyne.KeyTab:
		if e.shift {
			e.edit(b.outdent)
		} else {
			e.edit(b.indent)
		}
	case fyne.KeyEscape:
		e.move(b.caret, false)
	}
}

func (e *Editor) motionKey(name fyne.KeyName) bool {
	b := e.buf
	from, to := b.selection()
	if from == to || e.shift {
		from, to = b.caret-1, b.caret+1
	}
	switch name {
	case fyne.KeyLeft:
		e.move(from, e.shift)
	case fyne.KeyRight:
		e.move(to, e.shift)
	case fyne.KeyHome:
		e.move(b.home(), e.shift)
	case fyne.KeyEnd:
		e.move(b.lineEnd(b.lineOf(b.caret)), e.shift)
	case fyne.KeyUp:
		e.moveLines(-1)
	case fyne.KeyDown:
		e.moveLines(1)
	case fyne.KeyPageUp:
		e.moveLines(-e.visibleLines())
	case fyne.KeyPageDown:
		e.moveLines(e.visibleLines())
	default:
		return false
	}
	return true
}

// moveLines moves the caret up or down, back to the column it started in wherever a line is long enough.
func (e *Editor) moveLines(count int) {
	column := max(e.column, e.rows().columnOf(e.buf.caret))
	e.move(e.rows().positionAt(e.rows().lineOf(e.buf.caret)+count, float32(column)), e.shift)
	e.column = column
}

// TakesShortcut leaves undo and redo to the document until something has been typed. It keeps them when its own
// history runs out, since the document's last step would then bring back what was just undone.
func (e *Editor) TakesShortcut(shortcut fyne.Shortcut) bool {
	switch shortcut.(type) {
	case *fyne.ShortcutUndo, *fyne.ShortcutRedo:
		return len(e.buf.done)+len(e.buf.undone) > 0
	}
	return true
}

// TypedShortcut serves the clipboard, undo, and the keys that take Ctrl.
func (e *Editor) TypedShortcut(shortcut fyne.Shortcut) {
	switch s := shortcut.(type) {
	case *fyne.ShortcutCopy:
		e.copy(s.Clipboard)
	case *fyne.ShortcutCut:
		e.copy(s.Clipboard)
		e.edit(func() { e.buf.insert("") })
	case *fyne.ShortcutPaste:
		e.edit(func() { e.buf.insert(orSystem(s.Clipboard).Content()) })
	case *fyne.ShortcutSelectAll:
		e.buf.selectRange(0, len(e.buf.text))
		e.Refresh()
	case *fyne.ShortcutUndo:
		e.edit(e.buf.undo)
	case *fyne.ShortcutRedo:
		e.edit(e.buf.redo)
	case *desktop.CustomShortcut:
		byWord := runtime.GOOS == "darwin" && s.Modifier&fyne.KeyModifierAlt != 0
		if way := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[s.KeyName]; way != 0 && s.Modifier == fyne.KeyModifierAlt {
			e.edit(func() { e.buf.shiftLines(way) })
		} else if byWord || s.Modifier&(fyne.KeyModifierShortcutDefault|fyne.KeyModifierControl) != 0 {
			e.controlKey(s.KeyName, s.Modifier&fyne.KeyModifierShift != 0)
		}
	}
}

func (e *Editor) controlKey(name fyne.KeyName, shift bool) {
	switch b := e.buf; name {
	case fyne.KeyLeft:
		e.move(b.wordStep(-1), shift)
	case fyne.KeyRight:
		e.move(b.wordStep(1), shift)
	case fyne.KeyHome:
		e.move(0, shift)
	case fyne.KeyEnd:
		e.move(len(b.text), shift)
	case fyne.KeyBackspace:
		e.edit(func() { b.erase(b.wordStep(-1)) })
	case fyne.KeyDelete:
		e.edit(func() { b.erase(b.wordStep(1)) })
	case fyne.KeySlash:
		e.edit(b.toggleComment)
	case fyne.KeySpace:
		e.complete(true)
	case fyne.KeyReturn:
		e.Flush()
	case fyne.KeyD:
		e.edit(b.duplicateLines)
	case fyne.KeyF:
		e.askFind()
	case fyne.KeyL:
		e.askLine()
	case fyne.KeyZ:
		e.edit(e.buf.redo) // without Shift it arrives as ShortcutUndo
	}
}

func (e *Editor) copy(to fyne.Clipboard) {
	if text := e.buf.selected(); text != "" {
		orSystem(to).SetContent(text)
	}
}

func orSystem(clipboard fyne.Clipboard) fyne.Clipboard {
	if clipboard == nil {
		return fyne.CurrentApp().Clipboard()
	}
	return clipboard
}
