package form

import (
	"slices"

	"diorama/runtime/field"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// rareRows folds away a card's advanced rows, but for those that are in use.
type rareRows struct {
	rows   []*Row
	all    []*Row
	button *widgets.Button
	open   bool
}

// foldRare gives the card a button for those of its rows that are advanced. One alone would save no room.
func (c *Card) foldRare(rows []*Row) {
	c.rare.all = rows
	for _, row := range rows {
		if row.spec.Advanced {
			c.rare.rows = append(c.rare.rows, row)
		}
	}
	if len(c.rare.rows) < 2 {
		c.rare.rows = nil
		return
	}
	c.rare.button = widgets.NewButton("", "", func() {
		c.rare.open = !c.rare.open
		c.Sift()
	}).WithLook(widgets.Flat)
	c.rare.button.Color, c.rare.button.Tip = theme.Dim, "Rows that are rarely needed. One that is set always shows."
	c.Body.Add(widgets.Row(0, c.rare.button))
	c.Sift()
}

// Sift shows the advanced rows that are in use. Call it after the rows have been given their values.
func (c *Card) Sift() {
	if c.rare.rows == nil {
		return
	}
	spare := 0
	for _, row := range c.rare.rows {
		// It stays once it has shown, so that it does not go from under the pointer.
		row.inUse = row.inUse || row.origin != Inherited || row.mixed || row.Reason() != "" || !row.Value().Equal(row.initial())
		wanted := row.inUse || slices.ContainsFunc(c.rare.all, row.serves)
		folded := !wanted && !c.rare.isRuledOut(row)
		if widgets.SetVisible(row, wanted || folded && c.rare.open); folded {
			spare++
		}
	}
	text, icon := Count(spare, "more field"), "chevronRight"
	if c.rare.open {
		text, icon = "Fewer fields", "up"
	}
	if widgets.SetVisible(c.rare.button, spare > 0); text != c.rare.button.Text {
		c.rare.button.Set(text, icon)
	}
}

// isRuledOut reports whether a row is for other options than the one that is chosen, or serves a row that is.
func (r *rareRows) isRuledOut(row *Row) bool {
	purpose := row.spec.Serves
	i := slices.IndexFunc(r.all, func(other *Row) bool { return other.spec.Name == purpose.Field })
	if i < 0 || row.serves(r.all[i]) {
		return false
	}
	if purpose.Options == nil {
		return r.isRuledOut(r.all[i])
	}
	_, computed := field.Expression(r.all[i].Value()) // it may come to any option
	return !computed
}

// serves reports whether another row's value calls for this one.
func (r *Row) serves(other *Row) bool {
	purpose := r.spec.Serves
	return other.spec.Name == purpose.Field && (other.mixed || slices.Contains(purpose.Options, other.Value().Str()) ||
		purpose.Options == nil && !other.Value().Equal(other.initial()))
}

// Uncover makes one of the card's rows show, though it is advanced.
func (c *Card) Uncover(row *Row) {
	row.inUse = true
	c.Sift()
	layOut(c)
}
