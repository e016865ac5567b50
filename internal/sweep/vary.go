package sweep

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Axis is one value of a game, and what to try it at.
type Axis struct {
	Path   string // "vars.gold", "#goblin/health.hp" or "#goblin/x"
	Values []value.Value
	// Things, if it is not nil, names the Things in place of the Path's selector, by their places in document order.
	// They are those of the Blueprint, if there is one, and else the scene's.
	Things    []int
	Blueprint string
}

// ParseAxis reads PATH=VALUES.
func ParseAxis(text string) (Axis, error) {
	path, list, found := strings.Cut(text, "=")
	if path = strings.TrimSpace(path); !found || path == "" {
		return Axis{}, errors.New("it needs PATH=VALUES, as in vars.gold=10,20,30 or #goblin/health.hp=10..50:10")
	}
	values, err := ParseValues(list)
	return Axis{Path: path, Values: values}, err
}

// ParseValues reads a list of values and ranges, such as "10,20,30" or "10..50:10". A range's step is 1 unless given.
func ParseValues(list string) (values []value.Value, err error) {
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		from, rest, isRange := strings.Cut(item, "..")
		n, isNumber := number(item)
		switch _, startsRange := number(from); {
		case item == "":
			return nil, errors.New("a value is missing")
		case isRange && startsRange:
			if values, err = appendRange(values, from, rest); err != nil {
				return nil, fmt.Errorf("the range %s %w", item, err)
			}
		case isNumber:
			values = append(values, value.Num(n))
		case strings.EqualFold(item, "true") || strings.EqualFold(item, "false"):
			values = append(values, value.Bool(strings.EqualFold(item, "true")))
		default:
			values = append(values, value.Str(item))
		}
	}
	return values, nil
}

func number(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return n, err == nil && n-n == 0
}

func appendRange(values []value.Value, start, rest string) ([]value.Value, error) {
	end, by, hasStep := strings.Cut(rest, ":")
	if !hasStep {
		by = "1"
	}
	from, _ := number(start)
	to, hasEnd := number(end)
	step, isStep := number(by)
	if !hasEnd || !isStep || step == 0 {
		return nil, errors.New("needs FROM..TO:STEP, with a step that is not 0")
	}
	steps := math.Floor(math.Abs((to-from)/step) + 1e-9)
	if !(steps+float64(len(values)) < MostPoints) {
		return nil, fmt.Errorf("makes more than %d values; take larger steps", MostPoints)
	}
	for i := range int(steps) + 1 {
		n := from + float64(math.Copysign(step, to-from)*float64(i))
		if math.Abs(n) < math.Abs(step)/1e9 {
			n = 0
		}
		values = append(values, value.Num(rounded(n, 12)))
	}
	return values, nil
}

// rounded keeps so many significant digits.
func rounded(n float64, digits int) float64 {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64)
	return n
}

// dial is an Axis that has been found in a scene.
type dial struct {
	Axis
	variable         string
	component, field string // the component is "" for a property
	spec             *field.Spec
	blueprints       []string // in which the Things are counted, if none of the scene has it
}

// findDial looks an Axis up in a game, which it spoils for play.
func findDial(axis Axis, game *play.Game) (*dial, error) {
	d, w := &dial{Axis: axis}, game.World()
	w.Enter(w.Compile(w.Source())) // as it is before any of it has run
	if name, isVariable := strings.CutPrefix(axis.Path, "vars."); isVariable {
		i, err := w.VarIndex(name)
		if err != nil {
			return nil, err
		}
		d.variable = name
		if kind := w.Vars()[i].Kind(); kind == value.KindNumber {
			d.spec = field.Number(name, 0, "")
		} else if kind == value.KindBool {
			d.spec = field.Boolean(name, false, "")
		}
		return d, d.coerce()
	}
	path := field.ParsePath(axis.Path) // its Part is a selector
	if path.Part == "" {
		return nil, errors.New("a path is vars.NAME, or a Thing and its value, as in #goblin/health.hp or #goblin/x")
	}
	things, err := d.findThings(w, path.Part)
	if err != nil {
		return nil, err
	}
	d.Things = nil
	for _, t := range things {
		if missing := d.take(t, field.Path{Component: path.Component, Name: path.Name}); missing != nil {
			err = missing
		}
	}
	if slices.Sort(d.Things); d.spec == nil {
		return nil, err
	}
	return d, d.coerce()
}

// findThings returns the scene's Things that a selector matches, or with none, a Thing of each blueprint that does.
func (d *dial) findThings(w *world.World, source string) (things []*world.Thing, err error) {
	if d.Blueprint != "" {
		if _, err := w.Spawn(d.Blueprint, nil, func(*world.Thing) error { return nil }); err != nil {
			return nil, err
		}
	}
	for _, t := range w.Things() {
		if t.SpawnedFrom() == d.Blueprint && slices.Contains(d.Things, t.Origin().Number) {
			things = append(things, t)
		}
	}
	if things != nil {
		return things, nil
	}
	selector, err := w.Selector(source)
	if err != nil {
		return nil, err
	}
	if things = w.Scene().FindAll(selector, nil); len(things) > 0 {
		return things, nil
	}
	var names []string
	for _, t := range w.Things()[1:] {
		names = append(names, "#"+t.Name())
	}
	for b := range w.Source().Scene.AllBlueprints {
		if t, err := w.Spawn(b.ID, nil, func(*world.Thing) error { return nil }); err == nil && (w.Scene().Means(selector, t) || source == "#"+b.ID) {
			things = append(things, t)
		}
	}
	if things == nil {
		return nil, diag.Unknown("the scene", "Thing or blueprint", source, names)
	}
	return things, nil
}

// take adds a Thing to those that the dial sets, if it has the value.
func (d *dial) take(t *world.Thing, path field.Path) error {
	if _, err := t.Get(path.String()); err != nil {
		return err
	}
	if path.Component != "" {
		def := t.Component(path.Component).Definition()
		slot, _ := def.Slot(path.Name)
		d.component, d.spec = def.ID, slot.Spec
	} else {
		d.spec = record.Properties().Get(path.Name)
	}
	if d.field, d.Things = d.spec.Name, append(d.Things, t.Origin().Number); t.SpawnedFrom() != "" {
		d.blueprints = append(d.blueprints, t.SpawnedFrom())
	}
	return nil
}

func (d *dial) coerce() (err error) {
	d.Values = slices.Clone(d.Values)
	for i, given := range d.Values {
		if d.spec == nil {
			break
		}
		if d.Values[i], err = d.spec.Coerce(given); err != nil {
			return err
		}
		if given.Kind() == value.KindNumber && d.Values[i].Kind() == value.KindNumber && !given.Equal(d.Values[i]) {
			return fmt.Errorf("%s cannot be %s; the nearest is %s", d.spec.Name, given, d.Values[i])
		}
	}
	return nil
}

// set gives the value to a scene that nothing has read yet, as if the designer had typed it.
func (d *dial) set(s *record.Scene, v value.Value) {
	if d.variable != "" {
		if p := s.Project; p != nil && p.Variables.Get(d.variable).IsSet() {
			s.Project = new(*p)
			s.Project.Variables = p.Variables.With(d.variable, v)
		}
		if s.Variables.Get(d.variable).IsSet() || s.Project == nil {
			s.Variables = s.Variables.With(d.variable, v)
		}
		return
	}
	if d.blueprints == nil {
		d.setWithin(s, s.Root, v)
		return
	}
	for i, included := range s.Included {
		s.Included[i].Scene = included.Scene.Clone()
	}
	for b := range s.AllBlueprints {
		if slices.Contains(d.blueprints, b.ID) {
			d.setWithin(s, b.Object, v)
		}
	}
}

// setWithin gives the value to the dial's Things, counting them from a root.
func (d *dial) setWithin(s *record.Scene, root *record.Thing, v value.Value) {
	number := 0
	var visit func(t *record.Thing)
	visit = func(t *record.Thing) {
		t, _ = s.Expand(t) // what cannot be expanded stands as it is
		if _, wanted := slices.BinarySearch(d.Things, number); wanted {
			d.write(ownRecord(s, t), v)
		}
		number++
		for _, child := range t.Children {
			visit(child)
		}
	}
	visit(root)
}

// ownRecord returns the record in which the scene sets an expanded Thing's values.
func ownRecord(s *record.Scene, t *record.Thing) *record.Thing {
	switch {
	case t.From.Base == nil:
		return t
	case t.From.Own != nil:
		return t.From.Own
	}
	own := &record.Thing{}
	t.From.Instance.Overrides = append(t.From.Instance.Overrides, record.Override{Part: s.PartName(t), Set: own})
	return own
}

func (d *dial) write(t *record.Thing, v value.Value) {
	if strings.HasPrefix(v.Str(), "=") {
		v = value.Str("=" + v.Str()) // so that it is no expression
	}
	if d.component == "" {
		t.Props = t.Props.With(d.field, v)
		return
	}
	if t.Component(d.component) == nil {
		t.Components = append(t.Components, record.Component{Type: d.component})
	}
	c := t.Component(d.component)
	c.Fields = c.Fields.With(d.field, v)
}
