package mms

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// A component with a Timeline is spelled a clip at a time, as blocks of Keyframes that hold Actions.

func hasClips(def *world.Definition) bool { return def.Timeline != nil }

// itemFields returns the fields of each record in a list field.
func itemFields(specs field.Specs, list string) field.Specs {
	if spec := specs.Get(list); spec != nil && spec.Of != nil {
		return spec.Of.Fields
	}
	return nil
}

// clipList gathers a Thing's clips into the component that stands where the first of them did.
type clipList struct {
	def        *world.Definition
	anchor     string
	index, pos int
	clips      []value.Value
}

func (l *clipList) component() value.Value {
	fields := value.Record(value.M(l.def.Timeline.Field, value.List(l.clips...).WithPos(l.pos)))
	return value.Record(withVersion(l.def, []value.Member{value.M("type", value.Str(l.def.ID)), value.M("fields", fields)})...).WithPos(l.pos)
}

func (r *reader) clip(d *draft, def *world.Definition, node, lead *statement) {
	list := d.clips[def]
	if list == nil {
		if d.clips == nil {
			d.clips = map[*world.Definition]*clipList{}
		}
		list = &clipList{def: def, anchor: d.anchorFor(def.ID), index: len(d.components), pos: r.pos(node)}
		d.clips[def], d.components = list, append(d.components, value.Value{})
	}
	b := bag{specs: itemFields(def.Fields, def.Timeline.Field), anchor: join(list.anchor, strconv.Itoa(len(list.clips)))}
	list.clips = append(list.clips, r.level(d, &b, node, lead, "keyframes", func(frame bag, node, lead *statement) value.Value {
		if !strings.EqualFold(node.name, "Keyframe") && node.name != "KF" {
			return value.Value{}
		}
		return r.level(d, &frame, node, lead, "actions", func(action bag, node, lead *statement) value.Value {
			return r.action(d, def, &action, node, lead)
		})
	}))
}

// level reads a clip or a keyframe. Inner reads a node in it as an item of a list, or gives absent.
func (r *reader) level(d *draft, b *bag, node, lead *statement, list string, inner func(bag, *statement, *statement) value.Value) value.Value {
	r.comments(d, lead, b.anchor)
	r.comments(d, node, b.anchor)
	var items []value.Value
	for i := range node.parts {
		s := &node.parts[i]
		var item value.Value
		if placed := nodeOf(s); placed != nil && !placed.opaque {
			lead := s
			if placed == s {
				lead = nil
			}
			item = inner(bag{specs: itemFields(b.specs, list), anchor: join(b.anchor, strconv.Itoa(len(items)))}, placed, lead)
		}
		if item.IsSet() {
			items = append(items, item)
		} else {
			r.member(d, b, s)
		}
	}
	members := r.settled(b)
	members = withList(members, len(members), list, items)
	return value.Record(withList(members, len(members), KeyKept, b.kept)...).WithPos(r.pos(node))
}

func (r *reader) action(d *draft, def *world.Definition, b *bag, node, lead *statement) value.Value {
	if !strings.EqualFold(node.name, "Action") && node.name != "AC" || len(node.parts) == 0 || !node.parts[0].head {
		return value.Value{}
	}
	first, rest := &node.parts[0], node.parts[1:]
	members, depth := actionMembers(def.Timeline, first)
	if members == nil || first.opaque || slices.ContainsFunc(rest, func(s statement) bool {
		_, _, ok := setting(b.specs, &s)
		return !ok && s.kind != kindEnd
	}) {
		return value.Value{}
	}
	r.comments(d, lead, b.anchor)
	r.comments(d, node, b.anchor)
	r.comments(d, first, b.anchor)
	d.note(join(b.anchor, "z"), bare(depth.Or(value.Num(0))), value.Num(0))
	for _, m := range members {
		if !m.Value.IsNil() {
			b.set(m.Key, d.withoutUnits(m.Value, join(b.anchor, m.Key)), r.pos(first))
		}
	}
	for i := range rest {
		r.member(d, b, &rest[i])
	}
	return value.Record(r.settled(b)...).WithPos(r.pos(node))
}

// actionMembers reads run(component, action, targets, params) or a shorthand, or gives nil.
// A point may have a third coordinate, which is returned apart.
func actionMembers(timeline *world.Timeline, call *statement) (members []value.Member, depth value.Value) {
	args := call.value
	build := func(component, action, targets, params value.Value) []value.Member {
		if targets.Kind() == value.KindString {
			targets = value.List(targets).WithPos(targets.Pos())
		}
		return []value.Member{value.M("component", component), value.M("action", action), value.M("targets", targets), value.M("params", params)}
	}
	if strings.EqualFold(call.name, "run") && args.Len() >= 2 && args.Len() <= 4 {
		if args.Len() == 3 && args.Item(2).Kind() == value.KindRecord {
			args = args.Splice(2, 0, value.Null())
		}
		return build(args.Item(0), args.Item(1), args.Item(2), args.Item(3)), depth
	}
	i := slices.IndexFunc(timeline.Shorthands, func(s world.Shorthand) bool {
		return strings.EqualFold(s.Name, call.name) || s.Name == snake(call.name)
	})
	if i < 0 || args.Len() < 2 {
		return nil, depth
	}
	short, given := timeline.Shorthands[i], args.Items()[1:]
	if len(short.Params) > 1 && len(given) == 1 {
		given = given[0].Items()
	} else if len(short.Params) == 1 && len(given) > 1 {
		given = []value.Value{value.List(given...)}
	}
	if len(short.Params) == 2 && len(given) == 3 {
		given, depth = given[:2], given[2]
	}
	if len(given) != len(short.Params) {
		return nil, depth
	}
	params := make([]value.Member, len(given))
	for i, v := range given {
		params[i] = value.Member{Key: short.Params[i], Value: v, Pos: v.Pos()}
	}
	return build(value.Str(short.Component), value.Str(short.Action), args.Item(0), value.Record(params...)), depth
}

func snake(name string) string {
	var out []rune
	for _, r := range name {
		if unicode.IsUpper(r) {
			out = append(out, '_')
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}

func allRecords(list value.Value) bool {
	return len(list.Items()) > 0 && !slices.ContainsFunc(list.Items(), func(v value.Value) bool { return v.Kind() != value.KindRecord })
}

// clips writes a block for each clip, unless the component holds anything else.
func (w *writer) clips(def *world.Definition, c value.Value) bool {
	clips := c.Get("fields").Get(def.Timeline.Field)
	if c.Len() != 3 || !c.Get("version").Equal(value.Int(1)) || def.Version != 1 || c.Get("fields").Len() != 1 || !allRecords(clips) || w.hasClips[def] {
		return false
	}
	if w.hasClips == nil {
		w.hasClips = map[*world.Definition]bool{}
	}
	w.hasClips[def] = true
	name, anchor, specs := w.nodeName(def), w.anchorFor(def.ID), itemFields(def.Fields, def.Timeline.Field)
	path := []string{"components", "0", "fields", def.Timeline.Field, "0"}
	for i, clip := range clips.Items() {
		kept := w.keptTexts(clip.Get(KeyKept), "T {\n"+name, "\n}", path...)
		w.level(name, specs, clip, join(anchor, strconv.Itoa(i)), kept, "keyframes", func(specs field.Specs, frame value.Value, anchor string) {
			kept := w.keptTexts(frame.Get(KeyKept), "T {\n"+name+" {\nKeyframe", "\n}\n}", append(path, "keyframes", "0")...)
			w.level("Keyframe", specs, frame, anchor, kept, "actions", func(specs field.Specs, action value.Value, anchor string) {
				w.action(def.Timeline, specs, action, anchor)
			})
		})
	}
	return true
}

func (w *writer) level(name string, specs field.Specs, v value.Value, anchor string, kept []string, list string, inner func(field.Specs, value.Value, string)) {
	items := v.Get(list)
	regular := allRecords(items) && (list != "actions" || !slices.ContainsFunc(items.Items(), isOddAction))
	if kept != nil {
		v = v.Without(KeyKept)
	}
	if regular {
		v = v.Without(list)
	}
	w.statement(anchor, func() {
		w.text(name)
		rest := w.headCalls(specs, v.Members(), anchor)
		w.keptCalls(kept)
		w.block(anchor, " {}", func() {
			for _, m := range rest {
				w.assignment(specs, m, anchor, false)
			}
			for i := 0; regular && i < items.Len(); i++ {
				inner(itemFields(specs, list), items.Item(i), join(anchor, strconv.Itoa(i)))
			}
			w.keptStatements(kept, anchor)
		})
	})
}

// headCalls writes numbers and options as calls in a node's head, and returns the other members.
func (w *writer) headCalls(specs field.Specs, members []value.Member, anchor string) (rest []value.Member) {
	for _, m := range members {
		spec, at := specs.Get(m.Key), join(anchor, m.Key)
		isOption := spec != nil && spec.Type == field.TypeEnum && slices.Contains(spec.Options, m.Value.Str())
		switch {
		case !exactly(specs, m.Key) || w.commented(at):
			rest = append(rest, m)
		case isOption && m.Key == "mode":
			w.text(".", snake(m.Value.Str()), "()")
		case isOption:
			w.text(".", snake(m.Key), `("`, snake(m.Value.Str()), `")`)
		case spec.Type == field.TypeNumber && m.Value.Kind() == value.KindNumber:
			w.text(".", snake(m.Key), "(")
			w.line(m.Value, spec, at)
			w.text(")")
		default:
			rest = append(rest, m)
		}
	}
	return rest
}

// isOddAction reports whether an action does not fit the arguments of run.
func isOddAction(a value.Value) bool {
	is := func(key string, kind value.Kind) bool { return a.Get(key).Kind() == kind }
	return !is("component", value.KindString) || !is("action", value.KindString) ||
		!is("targets", value.KindList) && a.Get("targets").IsSet() || !is("params", value.KindRecord) && a.Get("params").IsSet()
}

func (w *writer) action(timeline *world.Timeline, specs field.Specs, a value.Value, anchor string) {
	component, action, targets, params := a.Get("component"), a.Get("action"), a.Get("targets"), a.Get("params")
	paramsSpec := &field.Spec{Type: field.TypeRecord}
	if def := w.registry.Get(component.Str()); def != nil {
		if found, err := def.Action(action.Str()); err == nil {
			paramsSpec.Fields = found.Params
		}
	}
	short := slices.IndexFunc(timeline.Shorthands, func(s world.Shorthand) bool {
		return s.Component == component.Str() && s.Action == action.Str() && slices.Equal(s.Params, params.Keys())
	})
	w.statement(anchor, func() {
		if short >= 0 {
			w.text("Action.", timeline.Shorthands[short].Name, "(")
		} else {
			w.text("Action.run(", component.JSON(), ", ", action.JSON())
		}
		if targets.IsSet() || params.IsSet() {
			if short < 0 {
				w.text(", ")
			}
			w.line(targets, nil, join(anchor, "targets"))
		}
		if params.IsSet() {
			w.text(", ")
			w.params(params, paramsSpec, anchor, short >= 0)
		}
		w.text(")")
		rest := w.headCalls(specs, a.Without("component").Without("action").Without("targets").Without("params").Members(), anchor)
		w.block(anchor, "", func() {
			for _, m := range rest {
				w.assignment(specs, m, anchor, false)
			}
		})
	})
}

// params writes an action's parameters: by name, or for a shorthand as one value or one point.
func (w *writer) params(params value.Value, spec *field.Spec, anchor string, short bool) {
	at := join(anchor, "params")
	if !short {
		w.line(params, spec, at)
		return
	}
	if params.Len() > 1 {
		w.text("[")
	}
	for i, m := range params.Members() {
		if i > 0 {
			w.text(", ")
		}
		w.line(m.Value, spec.Fields.Get(m.Key), join(at, m.Key))
	}
	if z := join(anchor, "z"); params.Len() == 2 && w.noted(z).Num() != 0 {
		w.text(", ")
		w.line(w.noted(z), nil, "")
		delete(w.source, z)
	}
	if params.Len() > 1 {
		w.text("]")
	}
}
