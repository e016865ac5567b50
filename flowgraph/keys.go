package flowgraph

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/geom"
	"diorama/ui/kit/widgets"
)

func (s *sheet) FocusGained()     {}
func (s *sheet) FocusLost()       { s.spaceHeld = false }
func (s *sheet) AcceptsTab() bool { return true }

func (s *sheet) KeyDown(e *fyne.KeyEvent) { s.spaceHeld = s.spaceHeld || e.Name == fyne.KeySpace }
func (s *sheet) KeyUp(e *fyne.KeyEvent)   { s.spaceHeld = s.spaceHeld && e.Name != fyne.KeySpace }

var arrows = map[fyne.KeyName]geom.Vec{fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1}}

// TypedRune has the letter that opens an entry. As a key, it would go on to be typed into that.
func (s *sheet) TypedRune(r rune) {
	switch {
	case s.gesture != nil:
	case r == 'c' || r == 'C':
		s.panel.addComment()
	case r == 'g' || r == 'G':
		s.panel.askCollapse()
	}
}

func (s *sheet) TypedKey(e *fyne.KeyEvent) {
	p := s.panel
	if e.Name != fyne.KeyF9 && e.Name != fyne.KeyF2 && e.Name != fyne.KeyF12 && widgets.PassKey(s, e) {
		return
	}
	if s.gesture != nil {
		if e.Name == fyne.KeyEscape {
			s.cancel()
		}
		return
	}
	switch e.Name {
	case fyne.KeyEscape:
		p.selectBoxes()
	case fyne.KeyTab:
		p.search(p.afterSelection(s.pointer()))
	case fyne.KeyDelete, fyne.KeyBackspace:
		p.removeSelection()
	case fyne.KeyF:
		p.fit()
	case fyne.KeyT:
		p.tidy()
	case fyne.KeyF9:
		p.toggleBreakpoints(p.selected())
	case fyne.KeyF12:
		if widgets.ShiftHeld() {
			p.withSymbol(p.findUses)
		} else {
			p.withSymbol(p.goToDefinition)
		}
	case fyne.KeyF2, fyne.KeyReturn, fyne.KeyEnter:
		if chosen := p.selected(); len(chosen) == 1 {
			p.editFirst(chosen[0])
		}
	case fyne.KeyEqual, fyne.KeyPlus:
		s.zoomAbout(s.Extent().Mul(0.5), 1.25)
	case fyne.KeyMinus:
		s.zoomAbout(s.Extent().Mul(0.5), 0.8)
	default:
		if way, is := arrows[e.Name]; is {
			p.nudge(way)
		}
	}
}

// command returns what a shortcut does here, or nil for one that is the document's.
func (s *sheet) command(shortcut fyne.Shortcut) func() {
	switch shortcut := shortcut.(type) {
	case *fyne.ShortcutCopy:
		return s.panel.copy
	case *fyne.ShortcutCut:
		return s.panel.cut
	case *fyne.ShortcutPaste:
		return func() { s.panel.paste(s.pointer()) }
	case *fyne.ShortcutSelectAll:
		return func() { s.panel.selectBoxes(s.panel.board.boxes...) }
	case *desktop.CustomShortcut:
		if shortcut.Modifier == fyne.KeyModifierShortcutDefault {
			return map[fyne.KeyName]func(){fyne.KeyD: s.panel.duplicate, fyne.KeyF: s.panel.findNode}[shortcut.KeyName]
		}
	}
	return nil
}

func (s *sheet) TakesShortcut(shortcut fyne.Shortcut) bool { return s.command(shortcut) != nil }

func (s *sheet) TypedShortcut(shortcut fyne.Shortcut) {
	if run := s.command(shortcut); run != nil && s.gesture == nil {
		run()
	}
}
