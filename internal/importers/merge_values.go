package importers

import (
	"image"
	"slices"
	"strings"

	"diorama/runtime/value"
)

// same is Equal, but that the order of a record's members does not count, and an empty record is as good as none.
func same(a, b value.Value) bool {
	isRecord := func(v value.Value) bool { return v.Kind() == value.KindRecord || !v.IsSet() }
	switch {
	case isRecord(a) && isRecord(b):
		return a.Len() == b.Len() && !slices.ContainsFunc(a.Members(), func(m value.Member) bool { return !same(m.Value, b.Get(m.Key)) })
	case a.Kind() == value.KindList && b.Kind() == value.KindList:
		return slices.EqualFunc(a.Items(), b.Items(), same)
	}
	return a.Equal(b)
}

// keyedLists gives, for the lists whose items are merged one by one, the member that tells them apart; "" for the whole item.
var keyedLists = map[string]string{"tags": "", "tileSets": "first", "tiles": "tile", "terrains": "name"}

// value merges records member by member. What names it in a warning.
func (m *merger) value(base, own, next value.Value, what string) value.Value {
	switch {
	case same(base, next) || same(own, next):
		return own
	case same(base, own):
		return next
	case own.Kind() != value.KindRecord || next.Kind() != value.KindRecord:
		m.warn("%s was changed both in the map and in the scene, and stays as the scene has it", what)
		return own
	}
	var members []value.Member
	for i, member := range slices.Concat(own.Members(), next.Members()) {
		key := member.Key
		if i >= own.Len() && own.Get(key).IsSet() {
			continue
		}
		if by, keyed := keyedLists[key]; keyed && member.Value.Kind() == value.KindList && !same(base.Get(key), own.Get(key)) {
			members = append(members, value.M(key, m.items(base.Get(key), own.Get(key), next.Get(key), by, key+" of "+what)))
		} else {
			members = append(members, value.M(key, m.value(base.Get(key), own.Get(key), next.Get(key), key+" of "+what)))
		}
	}
	return recordOf(members...)
}

// items merges lists whose items a member tells apart.
func (m *merger) items(base, own, next value.Value, by, what string) value.Value {
	keyOf := func(item value.Value) string {
		if by != "" {
			item = item.Get(by)
		}
		return item.String()
	}
	index := func(list value.Value) map[string]value.Value {
		items := map[string]value.Value{}
		for _, item := range list.Items() {
			items[keyOf(item)] = item
		}
		return items
	}
	was, has, now := index(base), index(own), index(next)
	var merged []value.Value
	for i, item := range slices.Concat(own.Items(), next.Items()) {
		key := keyOf(item)
		if i >= own.Len() {
			if item = (value.Value{}); has[key].IsSet() {
				continue
			}
		}
		if item = m.value(was[key], item, now[key], key+" in "+what); item.IsSet() {
			merged = append(merged, item)
		}
	}
	return value.List(merged...)
}

// fields merges those of a component. A tile map that was painted on both sides is merged cell by cell.
func (m *merger) fields(component string, base, own, next value.Value, name string) value.Value {
	if component != "tilemap" || same(base, next) || same(base, own) {
		return m.value(base, own, next, component+" of "+name)
	}
	others := func(v value.Value) value.Value {
		for _, spec := range m.tileMap.Fields { // the palette writes the defaults of a list's items, which an import leaves out
			if list := v.Get(spec.Name); keyedLists[spec.Name] != "" && list.IsSet() && !same(base.Get(spec.Name), own.Get(spec.Name)) {
				if whole, err := spec.Coerce(list); err == nil {
					v = v.With(spec.Name, whole.MapLeaves(plainColor))
				}
			}
		}
		return v.Without("cells").Without("firstColumn").Without("firstRow")
	}
	merged := m.value(others(base), others(own), others(next), component+" of "+name)
	was, has, now := cellsOf(base), cellsOf(own), cellsOf(next)
	area, painted := has.area.Union(now.area), false
	if checkSide(area.Dx(), area.Dy()) != nil || area.Dx()*area.Dy() > maxCells {
		m.warn("the cells of %s stay as the scene has them, since with the map's they would pass the limit of a layer", name)
		area, now = has.area, was
	}
	cells := cellRows(area, func(out []byte, column, row int) []byte {
		if word := has.at(column, row); word != was.at(column, row) {
			painted = true
			return append(out, word...)
		}
		return append(out, now.at(column, row)...)
	})
	if painted && renumbered(base.Get("tileSets"), next.Get("tileSets")) {
		m.warn("the map's tiles have other numbers now, so those that were painted on %s in the scene may have changed their pictures", name)
	}
	return recordOf(slices.Concat(merged.Members(), cells)...)
}

func plainColor(leaf value.Value) value.Value {
	if leaf.Kind() == value.KindColor {
		return colorValue(leaf.Color())
	}
	return leaf
}

// renumbered reports whether some tile set that a layer had is gone, or starts at another number.
func renumbered(old, now value.Value) bool {
	images := map[int]string{}
	for _, set := range now.Items() {
		images[set.Get("first").Int()] = set.Get("image").Str()
	}
	return slices.ContainsFunc(old.Items(), func(set value.Value) bool { return images[set.Get("first").Int()] != set.Get("image").Str() })
}

// cellWords is the text of each cell of a tile map.
type cellWords struct {
	area image.Rectangle
	rows [][]string
}

func cellsOf(fields value.Value) (c cellWords) {
	width := 0
	for _, row := range fields.Get("cells").Items() {
		words := strings.Fields(row.Str())
		c.rows, width = append(c.rows, words), max(width, len(words))
	}
	c.area = image.Rect(0, 0, width, len(c.rows)).Add(pt(fields, "firstColumn", "firstRow"))
	return c
}

// at returns "" for an empty cell.
func (c cellWords) at(column, row int) string {
	x, y := column-c.area.Min.X, row-c.area.Min.Y
	if y < 0 || y >= len(c.rows) || x < 0 || x >= len(c.rows[y]) || c.rows[y][x] == "." {
		return ""
	}
	return c.rows[y][x]
}
