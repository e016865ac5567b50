package studio

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
)

// scratch is the bench's Thing, in a game of its own. The game starts at the first run, since authors' code
// runs only when it is asked for.
type scratch struct {
	editor *edit.Editor
	def    *world.Definition
	given  value.Value // the fields that were entered by hand, by component
	game   *play.Game
	thing  *world.Thing
	found  []finding
	events []heard
}

// finding is one line of what a run did.
type finding struct {
	icon string
	ink  theme.Ink
	text string
}

const mostFindings = 12

// arguments are what a trial is run with.
type arguments struct {
	params value.Value // or the payload
	target value.Value // a record of targetSpecs, or absent if the event has no other party
}

// targetSpecs describe the other party of an event that the bench sends.
var targetSpecs = field.Specs{
	field.New("blueprint", field.TypeBlueprint, "What the other Thing in the event is made from.").Titled("Target"),
	field.String("tags", "", "More tags for the other Thing, with commas between them.").Titled("Target's tags"),
}

// plainThing is the id of an empty blueprint in the bench's scene.
const plainThing = "benchTarget"

func (s *scratch) reset(def *world.Definition) { s.def, s.game, s.thing = def, nil, nil }

func (s *scratch) note(icon string, ink theme.Ink, format string, args ...any) {
	if f := (finding{icon, ink, fmt.Sprintf(format, args...)}); len(s.found) < mostFindings && !slices.Contains(s.found, f) {
		s.found = append(s.found, f)
	}
}

func (s *scratch) fail(err error) {
	d := diag.From(err, diag.Place{})
	if d.Thing = ""; d.Severity == diag.Info {
		s.note("console", theme.Dim, "%s", d.Message)
	} else {
		s.note(d.Severity.String(), inkOf(d.Severity), "%s", d.Error())
	}
}

func (s *scratch) start() (err error) {
	scene := s.editor.Doc.Components.Bench(s.def.ID, value.Value{})
	t := scene.Root.Children[0]
	t.Components = nil
	plain := scene.NewThing()
	plain.Props = plain.Props.With("name", value.Str("target"))
	scene.Blueprints = append(scene.Blueprints, &record.Blueprint{ID: plainThing, Object: plain})
	for _, def := range s.editor.Doc.Registry().Needs(s.def) {
		fields := value.Record()
		for _, m := range s.given.Get(def.ID).Members() {
			if spec := def.Fields.Get(m.Key); spec != nil {
				if _, _, err := spec.Authored(m.Value); err == nil {
					fields = fields.With(m.Key, m.Value)
				}
			}
		}
		t.Components = append(t.Components, record.Component{Type: def.ID, Fields: fields})
	}
	s.game, err = play.New(play.Options{Scene: scene, Assets: s.editor.Doc.Assets(), Seed: 1, Keep: true})
	if err != nil {
		return err
	}
	for _, e := range s.game.Log().Entries() {
		s.fail(e.Diagnostic)
	}
	w := s.game.World()
	s.thing, w.Log = w.ByRecord(t.ID), func(d diag.Diagnostic) { s.fail(d) }
	w.Notice = func(_ *world.Thing, topic world.Topic, payload value.Value) {
		if topic != world.TopicOf("game.tick") {
			s.heard(topic.String(), payload)
		}
	}
	return nil
}

// heard notes an event. One that comes again and again is one line, with its count and its last payload.
func (s *scratch) heard(topic string, payload value.Value) {
	i := slices.IndexFunc(s.events, func(e heard) bool { return e.topic == topic })
	if i < 0 {
		i, s.events = len(s.events), append(s.events, heard{topic: topic})
	}
	s.events[i].count++
	s.events[i].payload = payload
}

type heard struct {
	topic   string
	payload value.Value
	count   int
}

// value returns what a card's row shows.
func (s *scratch) value(component string, spec *field.Spec) value.Value {
	if s.thing.Alive() {
		if v, err := s.thing.Get(component + "." + spec.Name); err == nil {
			return s.shown(spec.Saved(v))
		}
	}
	return s.given.At(component, spec.Name)
}

func (s *scratch) shown(v value.Value) value.Value { return form.Live(s.game.World(), v) }

// set takes an edit from a card. An expression is worked out as play starts, so it needs a fresh Thing.
func (s *scratch) set(component, name string, v value.Value) error {
	s.given = s.given.WithAt([]string{component, name}, v)
	if _, computed := field.Expression(v); computed || !s.thing.Alive() {
		s.reset(s.def)
		return nil
	}
	return s.game.Set(s.thing.ID(), component+"."+name, v)
}

// state lists every property, field and variable by its path.
func (s *scratch) state() (list []value.Member) {
	add := func(path string) {
		if v, err := s.thing.Get(path); err == nil && s.thing.Alive() {
			list = append(list, value.M(path, v))
		}
	}
	for _, i := range s.thing.Instances() {
		for _, spec := range i.Definition().Fields {
			if !spec.Hidden || i.Definition().IsProject() {
				add(i.Definition().ID + "." + spec.Name)
			}
		}
	}
	for _, spec := range record.Properties() {
		add(spec.Name)
	}
	w := s.game.World()
	for i, name := range w.VarNames() {
		list = append(list, value.M("vars."+name, w.Vars()[i]))
	}
	return list
}

// run tries something, and reports its answer, the values that changed, the events and the errors.
func (s *scratch) run(t trial, given arguments) []finding {
	s.found, s.events = nil, nil
	if !s.thing.Alive() {
		if err := s.start(); err != nil {
			s.fail(err)
			return s.found
		}
	}
	if !s.thing.Alive() {
		s.note("delete", theme.Warning, "The Thing was destroyed as play started")
		return s.found
	}
	before, things := value.Record(s.state()...), slices.Clone(s.game.World().Things())
	if t.group == handlers {
		s.game.Do(func(w *world.World) { s.send(w, t.name, given) })
	} else {
		s.perform(t, given.params)
	}
	if !s.thing.Alive() {
		s.note("delete", theme.Warning, "The Thing was destroyed; the next run gets a fresh one")
	}
	for _, m := range s.state() {
		if old := before.Get(m.Key); !old.Equal(m.Value) {
			s.note("variable", fields.ink, "%s  %s → %s", m.Key, s.shown(old), s.shown(m.Value))
		}
	}
	s.noteSpawned(things)
	for _, e := range s.events {
		text := e.topic
		if e.count > 1 {
			text += fmt.Sprintf(" × %d", e.count)
		}
		if e.payload.Len() > 0 {
			text += "  " + s.shown(e.payload).String()
		}
		s.note("event", events.ink, "%s", text)
	}
	if len(s.found) == 0 {
		s.note("info", theme.Dim, "Nothing changed")
	}
	return s.found
}

// noteSpawned counts the Things that are not among those from before.
func (s *scratch) noteSpawned(before []*world.Thing) {
	known, count := map[*world.Thing]bool{}, 0
	for _, t := range before {
		known[t] = true
	}
	for _, t := range s.game.World().Things() {
		if t.Alive() && !known[t] {
			count++
		}
	}
	if count > 0 {
		s.note("blueprint", theme.Override, "Spawned %s", form.Count(count, "Thing"))
	}
}

func (s *scratch) perform(t trial, params value.Value) {
	for i := 0; i < t.ticks && s.thing.Alive(); i++ {
		s.game.Step()
	}
	if t.group == nil {
		return
	}
	s.game.Do(func(*world.World) {
		var result value.Value
		var err error
		if t.group == actions {
			result, err = s.thing.Run(t.component, t.name, params)
		} else {
			var answer bool
			answer, err = s.thing.Check(t.component, t.name, params)
			result = value.Bool(answer)
		}
		if err != nil {
			s.fail(err)
		} else if !result.IsNil() {
			s.note("return", conditions.ink, "The answer is %s", s.shown(result))
		}
	})
}

// send has the Thing emit an event. Its other party is made for the occasion, and goes afterwards.
func (s *scratch) send(w *world.World, event string, given arguments) {
	var target *world.Thing
	if given.target.IsSet() {
		var err error
		if target, err = w.Spawn(cmp.Or(given.target.Get("blueprint").Str(), plainThing), nil, nil); err != nil {
			s.fail(err)
			return
		}
		tags := slices.Clone(target.Tags())
		for tag := range strings.SplitSeq(given.target.Get("tags").Str(), ",") {
			if tag = strings.TrimSpace(tag); tag != "" {
				tags = append(tags, tag)
			}
		}
		target.SetTags(tags)
	}
	s.events = nil
	s.thing.Emit(world.TopicOf(event), given.params, target)
	if len(s.events) > 0 && s.events[0].count == 1 {
		s.events = s.events[1:] // the one that was sent
	}
	if target.Alive() {
		heard := slices.Clone(s.events)
		target.Destroy()
		s.events = heard
	} else if target != nil {
		s.note("delete", theme.Warning, "The target was destroyed")
	}
}
