package art

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
	"diorama/ui/kit/widgets"
)

// Tiles is the panel for the selected tile map: its tools, its palette, and how its tiles collide.
type Tiles struct {
	Content fyne.CanvasObject
	Brush   *Brush

	w         *Window
	use       func(on bool)
	inUse     bool
	hasChosen bool // whether the designer has chosen what to paint with
	palette   *palette
	tools     fyne.CanvasObject
	empty     fyne.CanvasObject
	modes     []*widgets.Button
	collision *widgets.Select
}

// Tool describes one mode of the Brush.
type Tool struct{ Title, Icon, Key, tip string }

// Tools lists the Brush's modes, for Use.
func Tools() []Tool {
	return []Tool{
		{"Tile brush", "brush", "B", "Brush; Shift erases, Alt picks"},
		{"Tile rectangle", "rectangle", "U", "Rectangle; Shift erases"},
		{"Tile fill", "fill", "G", "Fill; Shift erases"},
		{"Tile eraser", "erase", "X", "Erase"},
		{"Tile picker", "eyedropper", "I", "Pick tiles from the map; drag for several"},
	}
}

var collisionNames = []string{tile.None: "No collision", tile.Ladder: "Ladder", tile.OneWay: "One-way", tile.Solid: "Solid"}

// NewTiles returns the panel. It calls use to have the viewport take up the Brush, or put it down.
func NewTiles(w *Window, use func(on bool)) *Tiles {
	t := &Tiles{w: w, use: use}
	t.Brush = &Brush{w: w, stamp: stamp{{{{Number: 1}}}}, changed: func() { t.hasChosen = true; t.Refresh() }}
	t.palette = newPalette(t.Brush, t.chose)
	t.palette.menu = t.menu
	t.collision = widgets.NewSelect(collisionNames, t.setCollision)
	t.collision.Tip, t.collision.Placeholder = "How the tiles chosen in the palette collide", "Mixed"
	bar := widgets.Row(2)
	for i, tool := range Tools() {
		t.modes = append(t.modes, widgets.NewIconButton(tool.Icon, tool.tip, func() { t.toggle(i) }).WithKeys(tool.Key))
		bar.Add(t.modes[i])
	}
	restamp := func(icon, tip string, change func(stamp) stamp) *widgets.Button {
		return widgets.NewIconButton(icon, tip, func() { t.Brush.choose(change(t.Brush.stamp)); t.chose() })
	}
	bar.Objects = append(bar.Objects, widgets.Pad(4, 3, widgets.Divider()),
		restamp("flipX", "Mirror the brush", stamp.mirrored), restamp("flipY", "Turn the brush upside down", stamp.upsideDown),
		restamp("rotate", "Turn the brush clockwise", stamp.turned),
		widgets.NewToggle("layers", "Stack: paint on top of a cell's tiles, and erase only the top one", func(on bool) { t.Brush.stack = on }),
		widgets.Pad(4, 3, widgets.Divider()), widgets.Sized(112, 0, t.collision),
		widgets.NewIconButton("collider", "Shape: make the chosen tile a slope, or draw its outline", t.editShape),
		widgets.NewIconButton("leaf", "Terrain: mark the chosen tiles as ground that chooses its own edges", t.markTerrain),
		widgets.NewIconButton("animation", "Animate: play the chosen tiles in place of the first", t.animate), widgets.Grow(),
		widgets.NewIconButton("zoomOut", "Smaller tiles", func() { t.palette.zoom(-1) }),
		widgets.NewIconButton("zoomIn", "Larger tiles", func() { t.palette.zoom(1) }), t.addButton().WithLook(widgets.Flat))
	t.tools = widgets.Column(0, widgets.Pad(6, 3, bar), widgets.Divider(), widgets.Grow(t.palette.surface))
	t.empty = widgets.NewHint("tilemap", "This map has no tiles to paint with yet.", t.addButton().WithLook(widgets.Primary))
	t.Content = container.NewStack(t.tools, t.empty)
	t.Refresh()
	return t
}

func (t *Tiles) addButton() *widgets.Button {
	var button *widgets.Button
	button = widgets.NewButton("Add tile set", "add", func() { t.w.chooseTileSet(widgets.Below(button), t.w.selected()) })
	return button
}

// Wanted reports whether one Thing is selected, and has a tile map.
func (t *Tiles) Wanted() bool {
	_, m := t.Brush.target()
	return m != nil
}

// Start takes up the brush, with the map's first terrain unless the designer has chosen something else.
func (t *Tiles) Start() {
	if _, m := t.Brush.target(); m != nil && len(m.Terrains) > 0 && !t.hasChosen {
		t.Brush.terrain = m.Terrains[0].Name
	}
	t.Use(int(painting))
}

// Use takes up the Brush, as one of Tools.
func (t *Tiles) Use(tool int) {
	t.Brush.mode = mode(tool)
	t.use(true)
	t.Refresh()
}

// Uses reports whether the viewport has the Brush, as one of Tools.
func (t *Tiles) Uses(tool int) bool { return t.inUse && t.Brush.mode == mode(tool) }

func (t *Tiles) toggle(tool int) {
	if t.Uses(tool) {
		t.use(false)
	} else {
		t.Use(tool)
	}
}

// SetInUse tells the panel whether the viewport has the Brush.
func (t *Tiles) SetInUse(inUse bool) {
	if t.inUse != inUse {
		t.inUse = inUse
		t.Refresh()
	}
}

// chose follows a new stamp, which the designer means to paint with.
func (t *Tiles) chose() {
	if t.hasChosen = true; t.Brush.mode == erasing || t.Brush.mode == picking {
		t.Brush.mode = painting
	}
	t.Use(int(t.Brush.mode))
}

// Refresh shows the selected map as it is now.
func (t *Tiles) Refresh() {
	_, m := t.Brush.target()
	if m == nil {
		return
	}
	widgets.SetVisible(t.tools, len(m.Sets) > 0)
	widgets.SetVisible(t.empty, len(m.Sets) == 0)
	for i, button := range t.modes {
		button.SetOn(t.Uses(i))
	}
	var kinds []string
	tiles, _ := t.palette.chosen()
	for _, chosen := range tiles {
		if chosen.Number != 0 {
			chosen.Mark = m.Collision(int(chosen.Number))
		}
		kinds = append(kinds, collisionNames[chosen.Mark])
	}
	if kinds = slices.Compact(kinds); len(kinds) != 1 {
		kinds = []string{""}
	}
	t.collision.SetSelected(kinds[0])
	t.palette.Redraw()
}

// chosenNumbers returns the numbers of the stamp's tiles.
func (t *Tiles) chosenNumbers() (numbers []int) {
	tiles, _ := t.palette.chosen()
	for _, chosen := range tiles {
		if chosen.Number != 0 {
			numbers = append(numbers, int(chosen.Number))
		}
	}
	return numbers
}

// setRule sets some keys in the rules of some tiles. A rule that comes to say nothing is dropped.
func (t *Tiles) setRule(label string, numbers []int, keys ...value.Member) error {
	id := t.w.selected()
	now := t.w.Editor.Read([]edit.ID{id}, "tilemap.tiles")
	if now.Spec == nil {
		return now.Err
	}
	rules, places := slices.Clone(now.Value.Items()), map[int]int{}
	for i, rule := range rules {
		places[rule.Get("tile").Int()] = i
	}
	for _, number := range numbers {
		if _, has := places[number]; !has {
			places[number], rules = len(rules), append(rules, value.Record(value.M("tile", value.Int(number)), value.M("collision", value.Str("auto"))))
		}
		for _, key := range keys {
			rules[places[number]] = rules[places[number]].With(key.Key, key.Value)
		}
	}
	rules = slices.DeleteFunc(rules, func(rule value.Value) bool {
		return rule.Get("collision").Str() == "auto" && rule.Get("frames").Len()+rule.Get("shapes").Len()+rule.Get("tags").Len() == 0
	})
	return t.w.update(label, id, "tilemap", value.Record(value.M("tiles", value.List(rules...))))
}

func (t *Tiles) setCollision(name string) {
	_, m := t.Brush.target()
	rule := tile.Collision(slices.Index(collisionNames, name)).String()
	if rule == "none" && !m.Fields().Solid {
		rule = "auto"
	}
	t.w.report(t.setRule("Set tile collision", t.chosenNumbers(), value.M("collision", value.Str(rule))))
	t.Refresh()
}

func (t *Tiles) animate() {
	numbers := t.chosenNumbers()
	if len(numbers) < 2 {
		widgets.Toast(t.w.Canvas, "First drag across the frames of the animation in the palette.")
		return
	}
	widgets.Prompt(t.w.Canvas, "Animate tiles", "Wherever the first of these tiles is painted, they play in turn. Seconds for each:", "0.2", "Animate", func(text string) error {
		seconds, err := field.Number("seconds", 0, "").Coerce(value.Str(text))
		if err != nil {
			return err
		} else if seconds.Num() <= 0 {
			return errors.New("seconds must be above 0")
		}
		var frames []value.Value
		for _, number := range numbers {
			frames = append(frames, value.Record(value.M("tile", value.Int(number)), value.M("seconds", seconds)))
		}
		t.Brush.choose(stamp{{{{Number: int32(numbers[0])}}}})
		return t.setRule("Animate tile", numbers[:1], value.M("frames", value.List(frames...)))
	})
}

// menu offers what can be done with the tile under the pointer, and the others chosen with it.
func (t *Tiles) menu(at geom.Vec) (items []widgets.Item) {
	b := t.palette.blockAt(at)
	_, m := t.Brush.target()
	if b != nil && b.terrain != nil {
		return []widgets.Item{
			{Title: "Edit terrain…", Icon: "leaf", Pick: func() { t.editTerrain(b.terrain) }},
			{Title: "Remove terrain", Icon: "delete", Pick: func() { t.w.report(t.removeTerrain(m, b.terrain)) }},
		}
	}
	if b == nil || b.set == nil {
		return nil
	}
	if under := b.tileAt(t.palette.cellAt(b, at)); !b.broken() {
		if _, chosen := t.palette.chosen(); !chosen[under] || t.Brush.terrain != "" {
			t.Brush.choose(stamp{{{under}}})
			t.Refresh()
		}
		for _, name := range slices.Backward(collisionNames) {
			items = append(items, widgets.Item{Title: name, Icon: "collider", Pick: func() { t.setCollision(name) }})
		}
		items = append(items,
			widgets.Item{Title: "Shape…", Icon: "collider", Rule: true, Pick: t.editShape},
			widgets.Item{Title: "Make a terrain…", Icon: "leaf", Pick: t.markTerrain},
			widgets.Item{Title: "Animate…", Icon: "animation", Pick: t.animate},
			widgets.Item{Title: "Remove animation", Icon: "close", Disabled: !m.Animated(int(under.Number)), Pick: func() {
				t.w.report(t.setRule("Remove animation", t.chosenNumbers(), value.M("frames", value.List())))
			}})
	}
	return append(items, widgets.Item{Title: "Remove tile set", Icon: "delete", Pick: func() {
		t.w.report(t.w.update("Remove tile set", t.w.selected(), "tilemap", value.Record(value.M("tileSets", m.Fields().TileSets.Splice(b.set.Index, 1)))))
	}})
}

// removeTerrain takes its varieties with it. The tiles that were painted stay.
func (t *Tiles) removeTerrain(m *tile.Map, gone *tile.Terrain) error {
	list := slices.DeleteFunc(slices.Clone(m.Fields().Terrains.Splice(gone.Index, 1).Items()), func(other value.Value) bool {
		return m.Terrain(other.Get("varietyOf").Str()) == gone
	})
	return t.w.update("Remove terrain", t.w.selected(), "tilemap", value.Record(value.M("terrains", value.List(list...))))
}
