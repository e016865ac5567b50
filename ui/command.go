package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/ui/kit/fynefix"
	"diorama/ui/kit/widgets"
)

// A command is something that the user can do. One entry gives its menu item, its shortcut, its line in
// Ctrl+K and its line in the list of keys.
type command struct {
	// menu is one of menuNames. Commands of one menu stand in the order of their sections, with a line
	// between sections. With no menu, a command is only in Ctrl+K.
	menu        string
	section     int
	title, icon string
	// keys is the shortcut: "Ctrl+Shift+S", "F5" or "W". One that is no function key and has no Ctrl
	// works only in the viewport and the hierarchy.
	keys      string
	otherKeys string        // a second shortcut
	detail    func() string // what it would act on, as Undo's step; may be nil
	enabled   func() bool   // nil is always
	checked   func() bool   // nil for a command that is no switch
	run       func()
}

var menuNames = []string{"File", "Edit", "Thing", "View", "Play", "Help"}

func (c command) canRun() bool { return c.enabled == nil || c.enabled() }

// perform runs a command that is enabled, after any half-typed text has landed.
func (s *shell) perform(c command) {
	widgets.Flush(s.canvas)
	if c.canRun() {
		c.run()
	}
	if s.open != nil {
		s.open.sync()
	}
}

// item returns the command as a line of a pop-up menu or a search.
func (s *shell) item(c command) widgets.Item {
	item := widgets.Item{Title: c.title, Icon: c.icon, Note: c.keys, Keywords: c.menu, Disabled: !c.canRun(),
		Checked: c.checked != nil && c.checked(),
		Pick:    func() { s.perform(c) }}
	if c.detail != nil {
		item.Detail = c.detail()
	}
	return item
}

// items returns the commands with those titles, as lines of a pop-up menu.
func (s *shell) items(titles ...string) []widgets.Item {
	var items []widgets.Item
	for _, title := range titles {
		items = append(items, s.item(s.command(title)))
	}
	return items
}

// command returns the command with a title. One that the window lacks just now is never enabled.
func (s *shell) command(title string) command {
	for _, c := range s.commands() {
		if c.title == title {
			return c
		}
	}
	return command{title: title, enabled: func() bool { return false }}
}

// shortcutOf returns a command's keys in the form in which Fyne reports them.
func shortcutOf(keys string) fyne.Shortcut {
	clipboard := fyne.CurrentApp().Clipboard()
	switch keys {
	case "Ctrl+Z":
		return &fyne.ShortcutUndo{}
	case "Ctrl+Y":
		return &fyne.ShortcutRedo{}
	case "Ctrl+X":
		return &fyne.ShortcutCut{Clipboard: clipboard}
	case "Ctrl+C":
		return &fyne.ShortcutCopy{Clipboard: clipboard}
	case "Ctrl+V":
		return &fyne.ShortcutPaste{Clipboard: clipboard}
	case "Ctrl+A":
		return &fyne.ShortcutSelectAll{}
	}
	shortcut := &desktop.CustomShortcut{KeyName: fyne.KeyName(keys[strings.LastIndex(keys, "+")+1:])}
	if strings.Contains(keys, "Ctrl+") {
		shortcut.Modifier |= fyne.KeyModifierShortcutDefault
	}
	if strings.Contains(keys, "Shift+") {
		shortcut.Modifier |= fyne.KeyModifierShift
	}
	return shortcut
}

// sharedShortcut returns the shortcut to offer to the widget with the focus before the scene gets it.
func sharedShortcut(keys string) fyne.Shortcut {
	switch keys {
	case "Ctrl+Shift+Z":
		return &fyne.ShortcutRedo{}
	case "Ctrl+Z", "Ctrl+Y", "Ctrl+X", "Ctrl+C", "Ctrl+V", "Ctrl+A", "Ctrl+D":
		return shortcutOf(keys)
	}
	return nil
}

// typedShortcut runs a command, unless the widget with the focus wants its keys, or a dialog is open.
func (s *shell) typedShortcut(c command) {
	if shared := sharedShortcut(c.keys); shared != nil && widgets.OfferShortcut(s.canvas, shared) {
		return
	}
	if s.canvas.Overlays().Top() == nil {
		s.perform(c)
	}
}

// typedKey runs the command of a plain key, and reports whether there is one.
func (s *shell) typedKey(key fyne.KeyName, inScene bool) bool {
	if s.canvas.Overlays().Top() != nil {
		return false
	}
	name := string(key)
	if key == fyne.KeyBackspace { // the key that a Mac calls Delete
		name = "Delete"
	}
	if shifted := "Shift+" + name; widgets.Modifiers()&fyne.KeyModifierShift != 0 && isFunctionKey(name) {
		if i := slices.IndexFunc(s.commands(), func(c command) bool { return c.keys == shifted }); i >= 0 {
			s.perform(s.commands()[i])
			return true
		}
	}
	for _, c := range s.commands() {
		if c.keys == name && (inScene || isFunctionKey(name)) {
			s.perform(c)
			return true
		}
	}
	return false
}

func isFunctionKey(name string) bool { return len(name) > 1 && name[0] == 'F' }

// menu returns the commands of one of the window's menus, in its order.
func (s *shell) menu(name string) []command {
	commands := slices.DeleteFunc(s.commands(), func(c command) bool { return c.menu != name })
	slices.SortStableFunc(commands, func(a, b command) int { return a.section - b.section })
	return commands
}

func (s *shell) menuItems(menu string) []widgets.Item {
	commands := s.menu(menu)
	items := make([]widgets.Item, len(commands))
	for i, c := range commands {
		items[i] = s.item(c)
		items[i].Rule = i > 0 && c.section != commands[i-1].section
	}
	return items
}

// menuBar returns the menus that have any command.
func (s *shell) menuBar() fyne.CanvasObject {
	return widgets.NewMenuBar(slices.DeleteFunc(slices.Clone(menuNames), func(name string) bool { return len(s.menu(name)) == 0 }), s.menuItems)
}

// bindShortcuts gives the window the Ctrl shortcuts of its commands.
func (s *shell) bindShortcuts() {
	var items []*fyne.MenuItem
	for _, c := range s.commands() {
		for _, keys := range []string{c.keys, c.otherKeys} {
			if strings.Contains(keys, "Ctrl+") {
				items = append(items, &fyne.MenuItem{Shortcut: shortcutOf(keys), Action: func() { s.typedShortcut(c) }})
			}
		}
	}
	fynefix.SetShortcuts(s.window, items)
}
