package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/internal/widgets"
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
	otherKeys string        // a second shortcut, for a command that has a section after its own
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
	item := widgets.Item{Title: c.title, Icon: c.icon, Aside: c.keys, Keywords: c.menu, Disabled: !c.canRun(),
		Pick: func() { s.perform(c) }}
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

// shortcutOf returns a command's keys in the form in which Fyne reports them, or nil.
func shortcutOf(keys string) fyne.Shortcut {
	clipboard := fyne.CurrentApp().Clipboard()
	switch keys {
	case "":
		return nil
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

// menuAction is what a menu item does. Fyne sends every shortcut to the menu first: even one whose
// item is disabled, and even while a dialog is open.
func (s *shell) menuAction(c command) func() {
	return func() {
		if shared := sharedShortcut(c.keys); shared != nil && widgets.OfferShortcut(s.canvas, shared) {
			return
		}
		if s.canvas.Overlays().Top() == nil {
			s.perform(c)
		}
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
	for _, c := range s.commands() {
		if c.keys == name && (inScene || isFunctionKey(name)) {
			s.perform(c)
			return true
		}
	}
	return false
}

func isFunctionKey(name string) bool { return len(name) > 1 && name[0] == 'F' }

// syncMenus rebuilds the menu bar if anything that it shows has changed.
func (s *shell) syncMenus() {
	commands := s.commands()
	slices.SortStableFunc(commands, func(a, b command) int { return a.section - b.section })
	var menus []*fyne.Menu
	var state []menuState
	for _, name := range menuNames {
		menu, section, carrier := fyne.NewMenu(name), 0, &fyne.MenuItem{}
		for _, c := range commands {
			if c.menu != name {
				continue
			}
			if len(menu.Items) > 0 && c.section != section {
				carrier.IsSeparator = true
				menu.Items, carrier = append(menu.Items, carrier), &fyne.MenuItem{}
			}
			item := s.menuItem(c)
			menu.Items, section = append(menu.Items, item), c.section
			if c.otherKeys != "" {
				// Only a menu item hears a shortcut wherever the focus is, and a separator can carry one unseen.
				c.keys = c.otherKeys
				carrier = s.menuItem(c)
			}
			state = append(state, menuState{item.Label, item.Disabled, item.Checked, s.open})
		}
		if len(menu.Items) > 0 {
			menus = append(menus, menu)
		}
	}
	if !slices.Equal(state, s.menus) {
		s.menus = state
		s.window.SetMainMenu(fyne.NewMainMenu(menus...))
	}
}

type menuState struct {
	label             string
	disabled, checked bool
	of                *workspace
}

func (s *shell) menuItem(c command) *fyne.MenuItem {
	return &fyne.MenuItem{
		Label: c.title, Action: s.menuAction(c), Shortcut: shortcutOf(c.keys), IsQuit: c.keys == "Ctrl+Q",
		// What a text field may want stays enabled, since the menu cannot know where the focus is.
		Disabled: !c.canRun() && sharedShortcut(c.keys) == nil,
		Checked:  c.checked != nil && c.checked(),
	}
}
