package world

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"diorama/runtime/field"
)

// A project's component shadows the built-in of its id, so that a new built-in changes no released game.
// The built-in stays in the Registry under an alias, such as builtinCollider, and the other built-ins
// require it, and hear its events, by that name. Definitions never change, so these are all copies.

// copies are made once for all Registries, since Worlds share their built-ins.
var copies struct {
	byKey     sync.Map // copyKey to *Definition
	originals sync.Map // *Definition to *Definition
}

type copyKey struct {
	original *Definition
	names    string
}

// unshadowed returns the Definition that one is a copy of, or else that one.
func unshadowed(d *Definition) *Definition {
	if original, ok := copies.originals.Load(d); ok {
		return original.(*Definition)
	}
	return d
}

// Builtin returns the built-in that was defined with an id, even if it is shadowed, or nil.
func (r *Registry) Builtin(id string) *Definition {
	for d := r.Get(id); d != nil; d = r.Get(id) {
		if !d.IsProject() {
			return d
		}
		id = alias(id)
	}
	return nil
}

func alias(id string) string { return "builtin" + strings.ToUpper(id[:1]) + id[1:] }

// withAliases returns a list in which no built-in has, or refers to, the id of a project component.
func withAliases(list []*Definition) []*Definition {
	taken := map[string]bool{}
	for _, d := range list {
		if d.IsProject() {
			taken[strings.ToLower(d.ID)] = true
		}
	}
	free := func(id string) string {
		for taken[strings.ToLower(id)] {
			id = alias(id)
		}
		return id
	}
	freeEvent := func(name string) string {
		event := field.ParseMember(name)
		if slices.ContainsFunc(list, func(d *Definition) bool { return unshadowed(d).ID == event.Component && d.hasOwnEvents() }) {
			event.Component = free(event.Component)
		}
		return event.String()
	}
	list = slices.Clone(list)
	for i, d := range list {
		if !d.IsProject() {
			list[i] = unshadowed(d).renamed(free, freeEvent)
		}
	}
	return list
}

// hasOwnEvents is false for the likes of game, whose events are the World's and keep their names.
func (d *Definition) hasOwnEvents() bool { return !d.IsProject() && !d.Always }

// renamed returns a built-in with other names for the components and events that it mentions, itself included.
func (d *Definition) renamed(id, event func(string) string) *Definition {
	c := *d
	c.ID, c.Requires, c.Handlers = id(d.ID), slices.Clone(d.Requires), slices.Clone(d.Handlers)
	for i, required := range d.Requires {
		c.Requires[i] = id(required)
	}
	for i, h := range d.Handlers {
		c.Handlers[i].Event, c.Handlers[i].topic = event(h.Event), TopicOf(event(h.Event))
	}
	if c.names() == d.names() {
		return d
	}
	if c.ID != d.ID {
		c.Label += " (built-in)"
	}
	c.Events, c.Actions, c.Conditions = cloneEach(d.Events), cloneEach(d.Actions), cloneEach(d.Conditions)
	for _, e := range c.Events {
		e.topic = TopicOf(event(d.ID + "." + e.Name))
	}
	for _, a := range slices.Concat(c.Actions, c.Conditions) {
		a.owner = &c
	}
	return keepCopy(copyKey{d, c.names()}, &c)
}

// keepCopy returns the first copy that was made for a key.
func keepCopy(key copyKey, c *Definition) *Definition {
	first, _ := copies.byKey.LoadOrStore(key, c)
	copies.originals.Store(first, key.original)
	return first.(*Definition)
}

// names lists all that renamed can change.
func (d *Definition) names() string {
	names := fmt.Sprint(d.ID, d.Requires)
	for _, h := range d.Handlers {
		names += " " + h.Event
	}
	return names
}

func cloneEach[T any](list []*T) []*T {
	clones := make([]*T, len(list))
	for i, item := range list {
		clones[i] = new(*item)
	}
	return clones
}

func (r *Registry) noteTopics(shadowed *Definition) {
	if r.topics == nil {
		r.topics = map[Topic]Topic{}
	}
	for i, e := range unshadowed(shadowed).Events {
		r.topics[e.topic] = shadowed.Events[i].topic
	}
}

// meant returns the event that whatever is running means by a name: built-ins mean each other's.
func (w *World) meant(topic Topic) Topic {
	if w.registry.topics == nil {
		return topic
	}
	if aliased, ok := w.registry.topics[topic]; ok && (w.Running() == nil || !w.Running().Body.Authored) {
		return aliased
	}
	return topic
}
