package art

import (
	"diorama/assets/starter"
	"diorama/internal/edit"
	"diorama/runtime/builtin"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// addToScale makes a Thing of an entry. The starter art is drawn for the starter tiles, so it shrinks among smaller ones,
// or a hero would not fit down a level's ladders.
func (w *Window) addToScale(e entry, at geom.Vec, fields value.Value) error {
	side := 0.0
	for _, t := range w.Editor.World().Things() {
		if builtin.TileMap(t) != nil {
			side = max(side, t.Component("tilemap").Values().Get("tileWidth").Num()*t.ScaleX)
		}
	}
	return w.Editor.Do("Add "+e.title(), func() error {
		id, err := w.addThing(e.title(), at, uses[e.Kind].component, fields)
		if err != nil || !e.starter || uses[e.Kind].component != "sprite" || side == 0 || side >= starter.TileSide {
			return err
		}
		if err := w.Editor.Set([]edit.ID{id}, "scaleX", value.Num(side/starter.TileSide)); err != nil {
			return err
		}
		return w.Editor.Set([]edit.ID{id}, "scaleY", value.Num(side/starter.TileSide))
	})
}
