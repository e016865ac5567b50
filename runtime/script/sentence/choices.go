package sentence

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Choice is something that a part of a sentence can become. It may have Blanks.
type Choice struct {
	Term                    Term
	Group, Detail, Keywords string
	Remote                  bool // it is less likely to be meant
}

// The groups of Choices, besides those of the Operations.
const (
	// Values is the Group of what was typed, and of the texts that are suggested.
	Values = "Values"
	// AtHand is that of the item, the parameters, the event's members and the names that steps have given.
	AtHand    = "At hand"
	onward    = "Go on from this"
	variables = "Variables"
	ownThing  = "This Thing"
)

// nearby is how many other Things are offered before their names are asked for.
const nearby = 8

// chooser gathers the Choices of one type.
type chooser struct {
	Scope
	want    *field.Spec
	query   []string
	choices []Choice
}

// Choices lists what fits where a type is wanted: values that are at hand, and Operations.
// Some build on the Term that stands there now. The query is what has been typed; it is offered as a value,
// and brings in what there is too much of to list unasked. The caller filters by it.
func (s Scope) Choices(want *field.Spec, now Term, query string) []Choice {
	c := chooser{Scope: s, want: want, query: strings.Fields(strings.ToLower(query))}
	if now.Kind != Blank && now.Kind != Literal {
		c.buildOn(now)
	}
	c.literals(query)
	c.atHand()
	for _, name := range s.Variables {
		c.place(named("vars").member(name), variables, 1)
	}
	for _, table := range s.Tables {
		c.place(named("tables").member(table.Name), tables, 0)
		c.place(Named("row").Blank().With(Path{0}, literal(value.Str(table.Name))), tables, 1)
	}
	c.ownThing()
	for _, o := range Operations() {
		if !o.NodeOnly && (o.follows != fixed && o.Gives == anything || Fits(s.TypeOf(o.Blank()), want)) {
			c.choices = append(c.choices, o.choice(o.Blank(), o.Group))
		}
	}
	c.otherThings()
	return c.choices
}

func (o *Operation) choice(t Term, group string) Choice {
	return Choice{Term: t, Group: group, Detail: o.Label, Keywords: o.Label + " " + o.Name + " " + o.Keywords}
}

var comparisonsOf = map[field.Type][]*Operation{number: {Named("below"), Named("above"), Named("atLeast"), Named("equals")},
	text: {Named("equals")}, list: {Named("contains")}}

func (c *chooser) offer(choice Choice) { c.offerAs(choice, c.TypeOf(choice.Term)) }

func (c *chooser) offerAs(choice Choice, spec *field.Spec) {
	if t := choice.Term; Fits(spec, c.want) {
		c.choices = append(c.choices, choice)
	} else if c.want.Type == boolean && len(c.query) > 0 && t.Kind != Literal && t.Kind != Apply { // whoever asks for it means to compare it
		for _, o := range comparisonsOf[spec.Type.Port()] {
			choice.Term = o.Blank().With(Path{0}, t)
			c.choices = append(c.choices, choice)
		}
	}
}

// place offers a value, and its members to some depth.
func (c *chooser) place(t Term, group string, depth int) {
	spec := c.TypeOf(t)
	c.offer(Choice{Term: t, Group: group, Detail: spec.Description, Keywords: t.Source()})
	if depth > 0 && spec.Type != thing {
		c.members(t, group, depth-1)
	} else if depth > 0 && len(c.query) > 0 { // it may have any component
		c.remotely(func() {
			c.members(t, group, 0)
			c.fields(&t, c.allComponents(), group)
		})
	}
}

func (c *chooser) members(of Term, group string, depth int) {
	isHolder := of.Kind == Name && slices.Contains(holders, of.Name)
	if !isHolder && isUnknown(c.TypeOf(of)) {
		c.guessMembers(of, group)
	}
	for _, spec := range c.membersOf(of) {
		if (!spec.Hidden || of.is("self") && c.Definition.IsProject()) && (spec.Name != "length" || isHolder) { // which would read as a count
			c.place(of.member(spec.Name), group, depth)
		}
	}
}

// guessMembers offers, for a value of no known type, the members of the records in the tables and the variables:
// a card in a hand that starts empty has most likely come from one of those.
func (c *chooser) guessMembers(of Term, group string) {
	if of.Kind == Member {
		return
	}
	lists, seen := slices.Clone(c.Tables), map[string]bool{"length": true}
	for _, m := range c.Values.Members() {
		if m.Value.Item(0).Kind() == value.KindRecord {
			lists = append(lists, TypeOfValue(m.Key, m.Value))
		}
	}
	for _, from := range lists {
		for _, spec := range ItemOf(from).Fields {
			if !seen[spec.Name] && (Fits(spec, c.want) || c.want.Type == boolean) {
				seen[spec.Name] = true
				c.offerAs(Choice{Term: of.member(spec.Name), Group: group, Detail: "as in " + from.Name}, spec)
			}
		}
	}
}

// fields offers those of some components on a Thing, which is the code's own if it is nil.
func (c *chooser) fields(on *Term, components []*world.Definition, group string) {
	for _, def := range components {
		for _, spec := range def.Fields {
			t := Term{Kind: Field, Component: def.ID, Name: spec.Name}
			if on != nil {
				t.Parts = []Term{*on}
			}
			if !spec.Hidden {
				c.offer(Choice{Term: t, Group: group, Detail: def.Label + ": " + spec.Description, Keywords: def.Label + " " + t.Source()})
			}
		}
	}
}

func (c *chooser) allComponents() []*world.Definition {
	if c.Registry == nil {
		return nil
	}
	return c.Registry.List()
}

func componentsOf(t *world.Thing) (list []*world.Definition) {
	for _, in := range t.Instances() {
		list = append(list, in.Definition())
	}
	return list
}

// buildOn offers each Operation that can take a Term as its first part, and the Term's members.
func (c *chooser) buildOn(now Term) {
	spec := c.TypeOf(now)
	c.members(now, onward, 0)
	if spec.Type == thing && len(c.query) > 0 {
		c.fields(&now, c.allComponents(), onward)
	}
	for _, o := range Operations() {
		if len(o.Slots) > 0 && !o.NodeOnly && o.Slots[0].Spec.Names == "" && Fits(spec, o.Slots[0].Spec) {
			c.offer(o.choice(o.Blank().With(Path{0}, now), onward))
		}
	}
}

func (c *chooser) literals(query string) {
	offer := func(v value.Value, remote bool) { c.offer(Choice{Term: literal(v), Group: Values, Remote: remote}) }
	n, isNumber := value.ParseNumber(strings.TrimSpace(query))
	if isNumber = isNumber && n.Num()-n.Num() == 0; isNumber {
		offer(value.Num(n.Num()+0), false)
	}
	suggested := c.want.Options
	if c.Suggest != nil {
		suggested = slices.Concat(suggested, c.Suggest(c.want))
	}
	for _, option := range suggested {
		offer(value.Str(option), false)
	}
	if c.want.Type == list {
		offer(value.List(), true)
	}
	if c.want.Type == boolean || len(c.query) > 0 {
		offer(value.Bool(true), false)
		offer(value.Bool(false), false)
	}
	if unquoted := strings.Trim(query, `"'“”`); query != "" && c.want.Type != field.TypeEnum && !slices.Contains(suggested, unquoted) {
		if _, err := c.want.Coerce(value.Str(unquoted)); c.want.Type == field.TypeColor && err == nil {
			c.choices = append(c.choices, Choice{Term: literal(value.Str(unquoted)), Group: Values})
		} else if c.want.Type != field.TypeSelector || ref.Check(unquoted) == nil {
			offer(value.Str(unquoted), unquoted == query)
		}
	}
}

// atHand offers the names that steps have given, and the fields, parameters and payload.
func (c *chooser) atHand() {
	var seen []string
	for _, name := range slices.Backward(slices.Concat(c.Parties, c.Locals)) {
		if t, ok := Read(name); ok && t.is(name) && !slices.Contains(seen, name) {
			seen = append(seen, name)
			c.place(t, AtHand, 2)
		}
	}
	c.members(named("params"), AtHand, 1)
	c.members(named("event"), AtHand, 1)
	if def := c.Definition; def != nil && def.IsProject() {
		c.members(named("self"), def.Label, 1)
		for _, spec := range def.Fields {
			if spec.Type.Port() == number && def.OnTick != nil {
				perTick := Named("multiply").Blank().With(Path{0}, named("self").member(spec.Name)).With(Path{1}, Named("dt").Blank())
				c.offer(Choice{Term: perTick, Group: def.Label, Detail: "So much a second, a little in each tick.", Keywords: "per second"})
			}
		}
	}
}

// ownThing offers this Thing, with its fields and properties.
func (c *chooser) ownThing() {
	c.place(named("thing"), ownThing, 0)
	var own []*world.Definition
	if c.Own != nil {
		own = componentsOf(c.Own)
	}
	if c.Definition != nil && c.Registry != nil {
		own = append(own, slices.DeleteFunc(c.Registry.Needs(c.Definition), func(def *world.Definition) bool { return slices.Contains(own, def) })...)
	}
	c.fields(nil, slices.DeleteFunc(own, func(def *world.Definition) bool { return def == c.Definition }), ownThing)
	c.members(named("thing"), ownThing, 0)
	if def := c.Definition; def != nil && !def.IsProject() { // one row of a built-in's card seldom follows another
		c.remotely(func() { c.members(named("self"), def.Label, 1) })
	}
}

// remotely marks all that a function offers as less likely to be meant.
func (c *chooser) remotely(offer func()) {
	from := len(c.choices)
	offer()
	for i := range c.choices[from:] {
		c.choices[from+i].Remote = true
	}
}

// otherThings offers the Things that have a name, with their fields and properties.
func (c *chooser) otherThings() {
	seen, asked := map[string]bool{"": true}, 0
	for _, t := range c.Others {
		name := strings.ToLower(t.Name())
		isAsked := slices.ContainsFunc(c.query, func(word string) bool { return strings.HasPrefix(name, strings.TrimSuffix(word, "'s")) })
		if seen[name] || len(seen) > nearby && (!isAsked || asked == nearby) {
			continue
		} else if len(seen) > nearby {
			asked++
		}
		seen[name] = true
		found := finding.Blank().With(Path{0}, literal(value.Str(ref.ByName(t.Name()))))
		c.place(found, t.Name(), 0)
		c.fields(&found, componentsOf(t), t.Name())
		c.members(found, t.Name(), 0)
	}
}
