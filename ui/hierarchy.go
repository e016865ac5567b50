package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/internal/edit"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// hierarchy is the panel that lists the Things as a tree.
type hierarchy struct {
	w       *workspace
	ed      *edit.Editor
	content fyne.CanvasObject
	tree    thingTree
	list    *widgets.Rows
	filter  *widgets.Entry
	empty   *widgets.Hint

	name     *widgets.Entry // over a line while it is renamed
	renaming edit.ID
	anchor   edit.ID // where a range that Shift selects starts
	narrowTo edit.ID // what a click on one of many selected Things selects, unless it becomes a drag
	revision [2]uint32
}

func newHierarchy(w *workspace) *hierarchy {
	h := &hierarchy{w: w, ed: w.ed, tree: thingTree{ed: w.ed, unfolded: map[treeKey]bool{}}, empty: widgets.NewHint("hierarchy", "")}
	h.list = widgets.NewRows(func() int { return len(h.tree.lines) }, h.line)
	h.list.OnPress, h.list.OnTapped, h.list.OnDouble, h.list.OnFold, h.list.OnBadge = h.press, h.tapped, h.doubled, h.fold, h.toggleEye
	h.list.OnMark = func(i int) { h.ed.Doc.ToggleLock(h.thing(i)) }
	h.list.OnMenu, h.list.OnDrag, h.list.OnDrop, h.list.OnKey = h.menu, h.drag, h.drop, h.key

	h.filter = widgets.NewFilter("Filter: name, .tag, Health…", h.setFilter)
	h.filter.OnDone = h.filterDone
	h.name = widgets.NewEntry(func(text string) error { return h.ed.Set([]edit.ID{h.renaming}, "name", value.Str(text)) })
	h.name.OnDone = func(bool) { widgets.Focus(h.list) }
	h.name.OnFocus = func(focused bool) { widgets.SetVisible(h.name, focused) }
	h.name.Hide()

	tabs := widgets.NewTabs()
	add := widgets.NewIconButton("add", "Add a Thing", nil).WithKeys("Ctrl+Shift+N")
	add.OnTapped = func() { w.showNewThings(widgets.Below(add), w.viewport.middle()) }
	tabs.Add("Hierarchy", "hierarchy", widgets.Column(0, widgets.Pad(6, 6, h.filter),
		widgets.Grow(h.list, h.empty, container.NewWithoutLayout(h.name)))).Tools = add
	h.content = tabs
	h.rebuild()
	return h
}

func (h *hierarchy) changed(c edit.Change) {
	filtered := h.tree.filter != "" && c.Has(edit.Names|edit.Components|edit.Definitions)
	switch {
	case c.Has(edit.Tree|edit.Shown|edit.Blueprints) || filtered:
		h.rebuild()
	case c.Has(edit.Values | edit.Names | edit.Components | edit.Definitions | edit.Selection):
		h.list.Refresh()
	}
	if ids := h.ed.Selection(); c.Has(edit.Selection) && len(ids) > 0 && len(ids) < mostOutlined {
		if i := h.tree.expose(ids[len(ids)-1]); i >= 0 {
			h.list.Reveal(i)
		}
	}
}

// follow keeps up with a game, in which Things come and go with no notice of their own.
func (h *hierarchy) follow() {
	if w := h.ed.World(); h.revision != [2]uint32{w.Generation(), w.Revision()} {
		h.rebuild()
	} else {
		h.list.Refresh()
	}
}

func (h *hierarchy) rebuild() {
	w := h.ed.World()
	h.revision = [2]uint32{w.Generation(), w.Revision()}
	if h.ed.EditingBlueprint() != "" {
		h.tree.unfolded[treeKey{id: h.ed.Doc.Root()}] = true
	}
	h.tree.rebuild()
	switch {
	case h.tree.problem != nil:
		h.empty.SetText(h.tree.problem.Error())
	case h.tree.filter != "":
		h.empty.SetText("No Thing matches.")
	default:
		h.empty.SetText("No Things yet. Add one with the + above.")
	}
	widgets.SetVisible(h.empty, len(h.tree.lines) == 0)
	h.list.Refresh()
}

func (h *hierarchy) setFilter(text string) {
	h.tree.filter = strings.TrimSpace(text)
	h.rebuild()
	h.list.Reveal(0)
}

// filterDone selects the matches on Return.
func (h *hierarchy) filterDone(committed bool) {
	if n := len(h.tree.lines); committed && n > 0 && h.tree.filter != "" {
		h.ed.Select(h.tree.between(0, n-1)...)
	}
	widgets.Focus(h.list)
}

// iconOf picks what stands for a Thing: its look, else its first component.
func iconOf(t *world.Thing) (string, theme.Ink) {
	instances := t.Instances()
	if len(instances) == 0 {
		if len(t.Children()) > 0 {
			return "folder", theme.Dim
		}
		return "thing", theme.Dim
	}
	def := instances[max(slices.IndexFunc(instances, func(i *world.Instance) bool { return i.Definition().Draw != nil }), 0)].Definition()
	return def.Icon, theme.Category(def.Category)
}

// whereIs returns the path of a Thing's parent, or "" for a Thing at the top.
func whereIs(t *world.Thing) string {
	if t.Parent().IsScene() {
		return ""
	}
	return t.Parent().Path()
}

func (h *hierarchy) line(i int) widgets.Line {
	at := h.tree.lines[i]
	line := widgets.Line{Depth: int(at.depth), Fold: widgets.Closed}
	if h.tree.unfolded[at.treeKey] {
		line.Fold = widgets.Open
	}
	if at.group != "" {
		line.Text, line.Note, line.Icon, line.IconColor = at.group, "× "+thousands(int(at.members)), "spawner", theme.Playing
		return line
	}
	t := h.ed.Thing(at.id)
	if t == nil {
		return widgets.Line{Depth: line.Depth, Fold: widgets.Leaf, Text: "gone", Color: theme.Faint}
	}
	line.Text, line.Selected = t.Name(), h.ed.Selected(at.id)
	line.Icon, line.IconColor = iconOf(t)
	if h.tree.filter != "" {
		line.Fold, line.Detail = widgets.NoFold, whereIs(t)
	} else if len(t.Children()) == 0 {
		line.Fold = widgets.Leaf
	}
	if instance, blueprint := h.ed.Doc.Blueprints.InstanceOf(at.id); instance != 0 {
		line.Color, line.Tip = theme.Override, "Part of the blueprint "+blueprint
		if instance == at.id {
			line.Icon, line.IconColor, line.Tip = "blueprint", theme.Override, "An instance of the blueprint "+blueprint
		}
	}
	if line.Text == "" {
		line.Text, line.Color = "(no name)", theme.Dim
	}
	if !t.Shown() {
		line.Color, line.IconColor = theme.Faint, theme.Faint
	}
	h.addSwitches(&line, at.id, t, line.Selected || h.list.Hovered() == i)
	return line
}

// addSwitches gives a line its eye and its lock. Those that are as usual show only on a line that is at hand.
func (h *hierarchy) addSwitches(line *widgets.Line, id edit.ID, t *world.Thing, atHand bool) {
	_, byEye := h.ed.Doc.Seen(id)
	locked, byOwnLock := h.ed.Doc.Locked(id)
	if byEye = byEye && !h.ed.Playing(); !t.Visible || byEye || locked || atHand {
		line.Badge, line.BadgeColor = "eye", theme.Faint
	}
	if !t.Visible {
		line.Badge, line.BadgeColor = "eyeOff", theme.Dim
	}
	if byEye {
		line.BadgeColor, line.Tip = theme.Accent, "The eye is the editor's own. In the game, Visible decides."
	}
	switch {
	case h.ed.Playing():
	case byOwnLock:
		line.Mark, line.MarkColor = "lock", theme.Accent
	case locked || atHand:
		line.Mark, line.MarkColor = "lock", theme.Faint
	}
}

// thing returns the Thing of a line, or 0 for a group or no line.
func (h *hierarchy) thing(i int) edit.ID {
	if i < 0 || i >= len(h.tree.lines) || h.tree.lines[i].group != "" {
		return 0
	}
	return h.tree.lines[i].id
}

func (h *hierarchy) press(i int, held fyne.KeyModifier) {
	id := h.thing(i)
	h.narrowTo = 0
	switch from := h.tree.index(h.anchor); {
	case h.ed.Choose(id):
		h.list.CancelDrag()
	case id == 0 && i >= 0:
		h.fold(i)
	case id != 0 && held&fyne.KeyModifierShift != 0 && from >= 0:
		h.ed.Select(h.tree.between(from, i)...)
		return
	case id != 0 && held&(fyne.KeyModifierShortcutDefault|fyne.KeyModifierShift) != 0:
		h.ed.Toggle(id)
	case h.ed.Selected(id):
		h.narrowTo = id
	default:
		h.ed.Select(id)
	}
	h.anchor = id
	if h.w.viewport.running() {
		h.w.focusViewport() // so that one can look at a Thing and play on
	}
}

func (h *hierarchy) tapped(int) {
	if h.narrowTo != 0 {
		h.ed.Select(h.narrowTo)
	}
}

func (h *hierarchy) doubled(i int) {
	if id := h.thing(i); id != 0 {
		h.ed.Select(id)
		h.rename()
	}
}

func (h *hierarchy) fold(i int) {
	if key := h.tree.lines[i].treeKey; h.tree.unfolded[key] {
		delete(h.tree.unfolded, key)
	} else {
		h.tree.unfolded[key] = true
	}
	h.rebuild()
}

// toggleEye shows or hides a Thing in the editor, or in play in that game.
func (h *hierarchy) toggleEye(i int) {
	switch id := h.thing(i); {
	case h.ed.Thing(id) == nil:
	case h.ed.Playing():
		h.w.report(h.ed.Set([]edit.ID{id}, "visible", value.Bool(!h.ed.Thing(id).Visible)))
	default:
		h.ed.Doc.ToggleEye(id)
	}
}

// rename puts an entry over the selected Thing's name.
func (h *hierarchy) rename() {
	if len(h.ed.Selection()) == 0 {
		return
	}
	id := h.ed.Selection()[0]
	if h.tree.expose(id) < 0 {
		h.filter.Reset("")
		h.setFilter("")
	}
	i := h.tree.expose(id)
	if i < 0 {
		return
	}
	h.list.Reveal(i)
	at := h.list.TextPosition(i)
	h.renaming = id
	h.name.Reset(h.ed.Name(id))
	widgets.Place(h.name, at.X-5, at.Y-1, h.list.Size().Width-at.X, theme.RowHeight)
	h.name.Show()
	widgets.Focus(h.name)
}

func (h *hierarchy) menu(i int, at fyne.Position) {
	id := h.thing(i)
	if id == 0 {
		h.w.showNewThings(at, h.w.viewport.middle(), h.w.items("Paste")...)
		return
	}
	if !h.ed.Selected(id) {
		h.ed.Select(id)
	}
	widgets.ShowMenu(h.w.canvas, at, h.w.thingMenu()...)
}

// drag marks where the selection would land, and scrolls near the edges.
func (h *hierarchy) drag(from int, at fyne.Position) {
	if h.thing(from) == 0 {
		return
	}
	switch y := at.Y - widgets.PositionOf(h.list).Y; {
	case y < 10:
		h.list.ScrollBy(-h.list.RowHeight)
	case y > h.list.Size().Height-10:
		h.list.ScrollBy(h.list.RowHeight)
	}
	h.list.MarkDrop(h.dropAt(at))
}

// dropAt returns the line and the part of it at a place on the canvas. Below the last line counts as
// after the last Thing at the top.
func (h *hierarchy) dropAt(at fyne.Position) (int, widgets.Drop) {
	at = at.Subtract(widgets.PositionOf(h.list))
	i, where := h.list.At(at.Y)
	switch top := h.ed.Top(); {
	case at.X < 0 || at.X > h.list.Size().Width || at.Y < 0 || at.Y > h.list.Size().Height || len(top) == 0:
		return 0, widgets.NoDrop
	case i < 0:
		i, where = h.tree.index(top[len(top)-1]), widgets.DropAfter
	case where == widgets.DropAfter && i+1 < len(h.tree.lines) && h.tree.lines[i+1].depth > h.tree.lines[i].depth:
		i, where = i+1, widgets.DropBefore
	}
	if h.thing(i) == 0 {
		return 0, widgets.NoDrop
	}
	return i, where
}

func (h *hierarchy) drop(from int, at fyne.Position) {
	i, where := h.dropAt(at)
	target := h.thing(i)
	if h.thing(from) == 0 || where == widgets.NoDrop || where == widgets.DropInto && h.ed.Selected(target) {
		return
	}
	parent, index := target, edit.Last
	if where != widgets.DropInto && target != h.ed.Doc.Root() {
		parent = h.ed.Parent(target)
		if index = slices.Index(h.ed.Children(parent), target); where == widgets.DropAfter {
			index++
		}
	}
	h.tree.unfolded[treeKey{id: parent}] = true
	h.w.report(h.ed.Move(h.ed.Selection(), parent, index))
}

func (h *hierarchy) key(e *fyne.KeyEvent) {
	at := -1
	if ids := h.ed.Selection(); len(ids) > 0 {
		at = h.tree.index(ids[len(ids)-1])
	}
	switch e.Name {
	case fyne.KeyUp:
		h.step(at, -1)
	case fyne.KeyDown:
		h.step(at, 1)
	case fyne.KeyLeft, fyne.KeyRight:
		h.sideways(at, e.Name == fyne.KeyRight)
	case fyne.KeyReturn:
		h.rename()
	case fyne.KeySpace:
		h.w.focusViewport()
		h.w.viewport.KeyDown(e)
	case fyne.KeyEscape:
		h.w.viewport.escape()
	default:
		h.w.typedKey(e.Name, true)
	}
}

func (h *hierarchy) step(from, by int) {
	for i := from + by; i >= 0 && i < len(h.tree.lines); i += by {
		if h.thing(i) != 0 {
			h.press(i, widgets.Modifiers()&fyne.KeyModifierShift)
			h.tapped(i)
			return
		}
	}
}

// sideways unfolds or folds a line; Left on a folded one goes to its parent.
func (h *hierarchy) sideways(at int, right bool) {
	if at < 0 {
		return
	}
	switch fold := h.line(at).Fold; {
	case right && fold == widgets.Closed, !right && fold == widgets.Open:
		h.fold(at)
	case !right && h.tree.lines[at].depth > 0:
		h.ed.Select(h.ed.Parent(h.thing(at)))
	}
}
