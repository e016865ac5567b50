package world

import (
	"slices"
	"strings"
	"unique"

	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// Topic is an event's full name, such as "health.damaged", made quick to compare.
type Topic struct{ name unique.Handle[string] }

// TopicOf returns the Topic of a name in any letter case.
func TopicOf(name string) Topic { return Topic{unique.Make(strings.ToLower(name))} }

// String returns the event's name in lower case.
func (t Topic) String() string { return t.name.Value() }

// The events that the World itself emits.
var (
	topicStart          = TopicOf("game.start")
	topicTick           = TopicOf("game.tick")
	topicClicked        = TopicOf("thing.clicked")
	topicDestroyed      = TopicOf("thing.destroyed")
	topicKeyPressed     = TopicOf("input.keyPressed")
	topicKeyReleased    = TopicOf("input.keyReleased")
	topicTyped          = TopicOf("input.typed")
	topicPointerPressed = TopicOf("input.pointerPressed")
)

func (d *Definition) handles(topic Topic) bool {
	return slices.ContainsFunc(d.Handlers, func(h Handler) bool { return h.topic == topic })
}

// Listener is one entry to a flow.
type Listener struct {
	Event string
	// From says whose events it hears. Nil means its own Thing's, and on the scene anyone's.
	From *ref.Selector
	Body *Body

	topic Topic
}

// Flow is a compiled graph. Any number of Things can share one.
type Flow struct {
	listeners []Listener
	ticks     []*Body
}

// NewFlow returns a Flow whose listeners run in the order given.
func NewFlow(listeners []Listener) *Flow {
	f := &Flow{}
	for _, l := range listeners {
		if l.topic = TopicOf(l.Event); l.topic == topicTick {
			f.ticks = append(f.ticks, l.Body)
		} else {
			f.listeners = append(f.listeners, l)
		}
	}
	return f
}

// body finds one of the flow's bodies by its key.
func (f *Flow) body(key string) *Body {
	if f == nil {
		return nil
	}
	for _, l := range f.listeners {
		if l.Body.Key == key {
			return l.Body
		}
	}
	for _, body := range f.ticks {
		if body.Key == key {
			return body
		}
	}
	return nil
}

// message is an event on its way.
type message struct {
	topic          Topic
	payload        value.Value
	source, target *Thing
	toAll          bool
}

// Emit tells of one of the running built-in's events. The payload goes in its declared order.
func (c *Call) Emit(event string, payload ...value.Value) { c.Self.Emit(event, nil, payload...) }

// Emit tells of one of the component's events, with the other party, if there is one.
// The payload goes in its declared order. It panics if the component has no such event.
func (i *Instance) Emit(event string, target *Thing, payload ...value.Value) {
	e, t := i.def.Event(event), i.thing
	if !t.Heard(e.topic) {
		return
	}
	members := make([]value.Member, len(payload))
	for n, v := range payload {
		members[n] = value.M(e.Payload[n].Name, v)
	}
	t.Emit(e.topic, value.Record(members...), target)
}

// Heard reports whether anything might listen if the Thing emitted an event.
func (t *Thing) Heard(topic Topic) bool {
	topic = t.world.meant(topic)
	return t.world.Notice != nil && !t.spawned || t.listens(topic) || len(t.world.lookup(byTopic, topic.name.Value())) > 0
}

// Emit delivers an event of this Thing at once: to its components' handlers in attach order,
// then to its own flow, then to the other flows that listen to it, in document order.
func (t *Thing) Emit(topic Topic, payload value.Value, target *Thing) {
	w := t.world
	if !w.playing {
		return
	}
	if topic = w.meant(topic); w.Notice != nil && !t.spawned {
		w.Notice(t, topic, payload)
	}
	if w.Overhear != nil {
		w.Overhear(topic, t, target)
	}
	m := message{topic: topic, payload: payload, source: t, target: target}
	w.toHandlers(t, &m)
	w.toFlow(t, &m)
	for _, other := range w.lookup(byTopic, topic.name.Value()) {
		if other != t && other.alive {
			w.toFlow(other, &m)
		}
	}
}

// Broadcast delivers an event at once to every handler and flow that names it, in document order.
// Source may be nil.
func (w *World) Broadcast(topic Topic, payload value.Value, source *Thing) {
	w.broadcastTo(nil, topic, payload, source)
}

// broadcastTo is Broadcast to the Things that pass a test, or for nil to all.
func (w *World) broadcastTo(audience func(*Thing) bool, topic Topic, payload value.Value, source *Thing) {
	if !w.playing {
		return
	}
	if w.Notice != nil && source != nil && !source.spawned {
		w.Notice(source, topic, payload)
	}
	if w.Overhear != nil {
		w.Overhear(topic, source, nil)
	}
	m := message{topic: topic, payload: payload, source: source, toAll: true}
	things := w.Things()
	w.fuel -= len(things) / 8
	for _, t := range things {
		if t.alive && (audience == nil || audience(t)) {
			w.toHandlers(t, &m)
			w.toFlow(t, &m)
		}
	}
}

// Announce is Broadcast from outside the game, between ticks.
func (w *World) Announce(topic Topic, payload value.Value) {
	defer w.enter()()
	w.Broadcast(topic, payload, nil)
	w.removeDoomed()
}

// Listens reports whether any handler or flow names an event.
func (w *World) Listens(topic Topic) bool {
	return slices.ContainsFunc(w.Things(), func(t *Thing) bool { return t.listens(topic) })
}

func (t *Thing) listens(topic Topic) bool {
	for _, i := range t.instances {
		if i.def.handles(topic) {
			return true
		}
	}
	return t.plan.flow != nil && slices.ContainsFunc(t.plan.flow.listeners, func(l Listener) bool { return l.topic == topic })
}

func (w *World) toHandlers(t *Thing, m *message) {
	for _, i := range t.instances {
		for n := range i.def.Handlers {
			if h := &i.def.Handlers[n]; h.topic == m.topic && i.enabled {
				w.deliver(t, i, h.Body, m)
			}
		}
	}
}

func (w *World) toFlow(t *Thing, m *message) {
	flow := t.plan.flow
	if flow == nil {
		return
	}
	for n := range flow.listeners {
		if l := &flow.listeners[n]; l.topic == m.topic && (m.toAll || t.hears(l.From, m.source)) {
			w.deliver(t, nil, l.Body, m)
		}
	}
}

func (t *Thing) hears(from *ref.Selector, source *Thing) bool {
	if from == nil {
		return source == t || t.IsScene()
	}
	return t.Means(from, source)
}

func (w *World) deliver(t *Thing, self *Instance, body *Body, m *message) {
	if c := w.prepare(t, self, body); c != nil {
		c.Event, c.Source, c.Target = m.payload, m.source, m.target
		w.run(c, nil)
	}
}
