package world

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// readWait has a saved wait go on in its body, or in what a patch has made of that. One whose Thing or component has gone is dropped.
func (r *resumer) readWait(v value.Value) {
	x := &wait{due: v.Get("due").Int(), number: v.Get("number").Int(), running: v.Get("running").Bool(),
		thing: r.w.byID[value.ThingID(v.Get("thing").Int())], params: v.Get("params"), event: v.Get("event"), frame: v.Get("frame"),
		source: value.ThingID(v.Get("source").Int()), target: value.ThingID(v.Get("target").Int())}
	component, key := v.Get("component").Str(), v.Get("body").Str()
	if x.thing == nil {
		return
	}
	if component != "" {
		if x.self = x.thing.Instance(r.declaration(component).def); x.self == nil {
			return
		}
	}
	if !x.rebind(key) || len(r.Renames) > 0 || x.action != nil && !slices.Equal(x.action.Params.Names(), v.Get("paramNames").Strings()) {
		r.findBody(x, v)
		if x.body != nil && x.body.Key != key && x.body.Refit != nil {
			x.frame = x.body.Refit(x.frame, r.authored.Get("bodies").Get(key))
		}
	}
	if x.body == nil || x.body.Resume == nil || !x.frame.IsSet() && v.Get("frame").IsSet() {
		r.note("the wait that %s was in has been taken out", x.thing.Title())
		return
	}
	r.w.waits.push(x)
}

// findBody looks for a wait's body by what it is for, and gives the parameters and the payload their present names.
func (r *resumer) findBody(x *wait, v value.Value) {
	renamedEvent := func(event string) string {
		p := field.ParseMember(event)
		if p.Component != "" {
			p.Component, p.Name, x.event = r.Renames.Member(record.RenameEvent, p.Component, p.Name, x.event)
		}
		return p.String()
	}
	key := v.Get("body").Str()
	if x.self == nil {
		if event := renamedEvent(v.Get("on").Str()); x.body == nil {
			x.body = x.thing.plan.flow.bodyFor(TopicOf(event))
		}
		return
	}
	_, member, _ := strings.Cut(key, ".")
	if end := strings.LastIndex(member, ":"); end >= 0 {
		member = member[:end]
	}
	x.body, x.action = nil, nil
	switch group, name, _ := strings.Cut(member, "."); group {
	case "handlers":
		member = group + "." + renamedEvent(name)
	case "actions":
		var given members
		for n, param := range v.Get("paramNames").Strings() {
			given.add(param, x.params.Item(n), true)
		}
		_, name, params := r.Renames.Member(record.RenameAction, v.Get("component").Str(), name, value.Record(given...))
		if x.action, _ = x.self.def.Action(name); x.action != nil {
			x.body, x.params = x.action.Body, x.action.inOrder(params, x.params)
		}
		return
	}
	for name, body := range x.self.def.Bodies {
		if strings.EqualFold(name, member) {
			x.body = body
		}
	}
}

// inOrder lists a value for each of the action's parameters. The first saved games gave them no names.
func (a *Action) inOrder(named, unnamed value.Value) value.Value {
	list := make([]value.Value, len(a.Params))
	for n, spec := range a.Params {
		if list[n] = named.Fold(spec.Name); named.Len() == 0 {
			list[n] = unnamed.Item(n)
		}
		if _, err := spec.Coerce(list[n]); err != nil || !list[n].IsSet() {
			list[n] = spec.Default
		}
	}
	return value.List(list...)
}

// bodyFor returns a body of the flow, if it can one that listens for a topic. Any can go on from any of its waits.
func (f *Flow) bodyFor(topic Topic) *Body {
	if f == nil {
		return nil
	}
	var bodies []*Body
	for _, l := range f.listeners {
		if l.topic == topic {
			return l.Body
		}
		bodies = append(bodies, l.Body)
	}
	return append(slices.Concat(f.ticks, bodies), nil)[0]
}
