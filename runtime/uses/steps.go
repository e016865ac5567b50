package uses

import (
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
)

// This file walks the one operation that a step, a node or a keyframe's action is.

func (w *walker) scope() flow.Scope { return flow.Scope{Registry: w.Registry} }

// steps walks all the Steps of a body.
func (w *walker) steps(steps value.Value, scope flow.Scope) value.Value {
	outer := w.site.Locals
	defer func() { w.site.Locals, w.at.Node = outer, "" }()
	w.site.Locals = slices.Clone(outer)
	return w.block(steps, scope, "")
}

func (w *walker) block(steps value.Value, scope flow.Scope, prefix string) value.Value {
	return mapItems(steps, func(i int, step value.Value) value.Value {
		node, f := prefix+strconv.Itoa(i), scope.Step(step)
		w.at.Node = node
		step = w.operation(step, &f, nil)
		own := len(w.site.Locals)
		if local, ok := localOf(&f); ok {
			w.site.Locals = append(w.site.Locals, local)
		}
		for _, b := range f.Blocks {
			first := len(w.site.Locals)
			step = mapAt(step, func(block value.Value) value.Value { return w.block(block, scope, node+"."+b.Key+".") }, b.Key)
			endBlock(w.site.Locals, first)
		}
		if f.Kind == "forEach" {
			w.site.Locals[own].Until = len(w.site.Locals)
		}
		return step
	})
}

// endBlock settles the locals that a block gave, from first on. They outlive it, but since the block may not run,
// a name that had an expression before it goes on meaning that.
func endBlock(locals []script.Local, first int) {
	for i, inner := range locals[first:] {
		hidden := func(outer script.Local) bool {
			return outer.Name == inner.Name && outer.Source != "" && outer.Until == 0
		}
		if inner.Until == 0 && slices.ContainsFunc(locals[:first], hidden) {
			locals[first+i].Until = len(locals)
		}
	}
}

// localOf returns the name that a Let gives to what follows it, or a For each to its block.
func localOf(f *flow.Form) (script.Local, bool) {
	switch f.Kind {
	case "let":
		return script.Local{Name: f.Input("name").Value.Str(), Source: sourceOf(f.Input("value"))}, true
	case "forEach":
		return script.Local{Name: "item", Source: sourceOf(f.Input("selector")), Each: true}, true
	case "draw":
		return script.Local{Name: f.Input("as").Value.Str(), Source: sourceOf(f.Input("list")), Each: true}, true
	}
	return script.Local{}, false
}

func sourceOf(in *flow.Input) string {
	if source, computed := field.Expression(in.Value); computed {
		return source
	} else if in.Role == flow.RolePath {
		return in.Value.Str()
	}
	return ""
}

// ownerOf returns whose parameters or payload an operation's members are.
func ownerOf(written value.Value, f *flow.Form) script.Owner {
	for _, in := range f.Inputs {
		owner := script.Owner{Kind: record.RenameActionParam, Of: in.Value.Str()}
		switch in.Role {
		case flow.RoleCondition:
			owner.Kind = record.RenameConditionParam
			fallthrough
		case flow.RoleAction:
			owner.In = written.At(beside(in.Path, "component")...).Or(value.Str("thing")).Str()
			return owner
		}
	}
	return script.PayloadOf(f.Topic())
}

// beside returns the path of another key of the record that a path ends in.
func beside(path []string, key string) []string { return append(slices.Clip(path[:len(path)-1]), key) }

// holderOf returns where v goes, which an input holds or a wire brings it.
func (w *walker) holderOf(v, written value.Value, f *flow.Form, in *flow.Input) script.Holder {
	switch {
	case in.IsMember():
		owner := ownerOf(written, f)
		return owner.Holder(w.Registry.Get(owner.In), in.Spec.Name)
	case f.Kind == "let":
		return script.LocalHolder(f.Input("name").Value.Str())
	case v.Kind() < value.KindString: // it names nothing, so no path is worth reading
	case f.Kind == "addTo" || f.Kind == "removeFrom":
		if h := w.holderAt(f.Input("list")); h != (script.Holder{}) {
			return h.Item()
		}
	case f.Kind == "set":
		if h := w.holderAt(f.Input("path")); h != (script.Holder{}) {
			if h.Spec != nil && h.Spec.Template { // what play writes there is shown as it is
				return script.Holder{Spec: field.String("text", "", "").Naming(string(record.Words))}
			}
			return h
		}
	}
	return script.Holder{Spec: in.Spec}
}

func (w *walker) holderAt(path *flow.Input) script.Holder {
	return w.codeSite().HolderAt(strings.TrimPrefix(path.Value.Str(), "="))
}

// operation walks the inputs of a step or a node. Feeds is where a Value node's value goes, or nil.
func (w *walker) operation(written value.Value, f *flow.Form, feeds *script.Holder) value.Value {
	changed := written
	for i := range f.Inputs {
		in, outer := &f.Inputs[i], w.site.Locals
		if in.Each {
			w.site.Locals = append(slices.Clip(outer), script.Local{Name: sentence.It, Source: sourceOf(&f.Inputs[0]), Each: f.Inputs[0].Spec.Type != field.TypeData})
		}
		changed = mapAt(changed, func(v value.Value) value.Value {
			switch {
			case feeds != nil:
				return w.value(v, *feeds, everywhere)
			case in.Role == flow.RoleValue && in.Spec.Type == field.TypeData:
				return w.value(v, w.holderOf(v, written, f, in), everywhere)
			case in.Role == flow.RoleValue:
				return w.value(v, w.holderOf(v, written, f, in), whereTyped)
			}
			return w.input(v, written, f, in)
		}, in.Path...)
		w.site.Locals = outer
		if (in.Role == flow.RoleAction || in.Role == flow.RoleCondition) && in.Value.IsSet() {
			changed = mapAt(changed, w.componentID, beside(in.Path, "component")...)
		}
	}
	if i := slices.IndexFunc(f.Inputs, func(in flow.Input) bool { return in.IsMember() }); i >= 0 {
		path, owner := f.Inputs[i].Path, ownerOf(written, f)
		changed = mapAt(changed, func(members value.Value) value.Value { return w.keys(members, owner.Mention("")) }, path[:len(path)-1]...)
	}
	return changed
}

func (w *walker) componentID(id value.Value) value.Value {
	return w.text(id, record.Mention{Kind: record.RenameComponent})
}

// keys walks the keys of a record, each as a Mention like m.
func (w *walker) keys(all value.Value, m record.Mention) value.Value {
	return mapMembers(all, func(member value.Member) value.Member {
		m.Text = member.Key
		member.Key = w.key(all, member, m)
		return member
	})
}

// input walks an input that is no value.
func (w *walker) input(v, written value.Value, f *flow.Form, in *flow.Input) value.Value {
	switch in.Role {
	case flow.RoleLiteral:
		if in.Spec.Type == field.TypeSelector {
			return w.value(v, script.Holder{Spec: in.Spec}, nowhere)
		}
	case flow.RoleExpression, flow.RolePath:
		source := strings.TrimPrefix(v.Str(), "=")
		if strings.TrimSpace(source) != "" {
			return withText(v, strings.TrimSuffix(v.Str(), source)+w.code(source, v.Pos(), script.Holder{}))
		}
	case flow.RoleScript:
		return w.script(v)
	case flow.RoleEvent:
		if f.Kind == "emit" {
			return w.event(v, w.site.Component)
		}
		return w.event(v, "")
	case flow.RoleAction:
		return w.text(v, record.Mention{Kind: record.RenameAction, In: ownerOf(written, f).In})
	case flow.RoleCondition:
		return w.text(v, record.Mention{Kind: record.RenameCondition, In: ownerOf(written, f).In})
	}
	return v
}

// event walks an event's name. One with no dot is an event of the component given, if one is.
func (w *walker) event(written value.Value, component string) value.Value {
	text := strings.TrimSpace(written.Str())
	changed := text
	if p := field.ParseMember(text); p.Component != "" {
		p.Name = w.mention(record.Mention{Kind: record.RenameEvent, In: p.Component, Text: p.Name}, written.Pos())
		p.Component = w.mention(record.Mention{Kind: record.RenameComponent, Text: p.Component, Form: record.Guessed}, written.Pos())
		changed = p.String()
	} else if text != "" {
		changed = w.mention(record.Mention{Kind: record.RenameEvent, In: component, Text: text}, written.Pos())
	}
	if changed == text {
		return written
	}
	return withText(written, changed)
}

var keyframeTarget = script.Holder{Spec: field.Ref("target", "")}

// clips walks the actions of a timeline's keyframes. Their code belongs to no component.
func (w *walker) clips(clips value.Value) value.Value {
	owner := w.site.Component
	defer func() { w.site.Component = owner }()
	w.site.Component = ""
	return flow.MapActions(clips, func(action value.Value) value.Value {
		named := action
		if !action.Fold("component").IsSet() {
			named = action.With("component", value.Str("thing"))
		}
		f := w.scope().Action(named)
		action = w.operation(action, &f, nil)
		return mapAt(action, func(targets value.Value) value.Value { return w.value(targets, keyframeTarget, whereTyped) }, "targets")
	})
}
