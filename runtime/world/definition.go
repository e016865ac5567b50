package world

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
)

// Definition is a kind of component. Its card, flow nodes, Steps, completions, saved form and
// reference page all come from it. Make one with Define or Declare; it never changes once
// its bodies are filled in.
type Definition struct {
	ID, Label, Category, Icon, Description string
	Version                                int
	Requires                               []string
	// Always marks thing, game and input, which every Thing can use without attaching them.
	// Global marks those of them that do the same on whichever Thing they run.
	Always, Global bool

	Fields     field.Specs
	Events     []*Event
	Actions    []*Action
	Conditions []*Action
	Handlers   []Handler

	OnAttach, OnDetach, OnPlayStart, OnPlayEnd, OnTick *Body
	// Resting reports that OnTick would do nothing now, wherever the Thing is. It lets a script on that Thing tick together with its like.
	Resting func(*Instance) bool
	// Suit, if set, returns a record of the fields that suit a Thing better than the defaults, for Add component to set.
	Suit func(*Thing) value.Value
	// Migrate[v] takes saved fields from version v to v+1.
	Migrate map[int]func(fields value.Value) (value.Value, error)

	// System runs once a tick on the scene, after every Thing has ticked, while any Thing has the
	// component. OnLateTick then runs for each instance. Both go by Order and then by id.
	System, OnLateTick *Body
	Order              int
	// Preview poses an instance's Thing in the editor, outside play.
	Preview *Body

	Look
	// OnWrite is told, in play, of each field that is written from outside the component's own Go
	// code, so that fields which depend on each other agree at once. It must run no other body.
	OnWrite func(i *Instance, field string)
	// Progress names the fields that say how a run is going. Set by hand in play, they still start afresh at a restart.
	Progress []string
	// Suggest lists likely values for a text field, such as a sprite's clips. It may return none.
	Suggest func(i *Instance, field string) []string
	// Check finds the faults that no field's type can. It is given every field, coerced, and names
	// the one at fault as its Diagnostic's Member.
	Check func(fields value.Value, assets *asset.Library) []diag.Diagnostic
	// HoldsInput reports whether the instance keeps the player's keys from the rest of the level.
	HoldsInput func(*Instance) bool
	// ItemOf returns what the instance has made a child of its Thing for, and the place of that in its list, or -1.
	ItemOf func(i *Instance, child *Thing) (value.Value, int)
	// NewLedger makes the play state that the component keeps for a whole World, if it keeps any.
	NewLedger func() Ledger
	// Timeline is set if the component holds clips of keyframes.
	Timeline *Timeline

	// Record is what a project component was declared from, and Origin the path of the included
	// file that holds it, if any. Built-ins have neither.
	Record value.Value
	Origin string

	layout
}

// Event is something that a component tells of.
type Event struct {
	Name, Label, Description string
	Payload                  field.Specs

	topic Topic
}

// Action is something that a component does, or, as a condition, answers.
type Action struct {
	Name, Label, Description string
	Params                   field.Specs
	Result                   *field.Spec // what an action gives back, if anything
	Body                     *Body

	owner       *Definition
	isCondition bool
}

// Owner returns the component that the action belongs to.
func (a *Action) Owner() *Definition { return a.owner }

// Handler reacts to an event of the same Thing, such as "health.damaged", or to one sent to all.
type Handler struct {
	Event string
	Body  *Body

	topic Topic
}

// Define finishes the Definition of a built-in whose fields live in the struct T.
//
// T has one member for each field, named alike in any letter case: float64 for a number or
// integer, bool, color.NRGBA, geom.Vec, Ref, value.Value for a list, record or data, and
// string for the rest. Any other member must be tagged `state:"derived"`: it is a cache, which
// is zero again after a rewind. Define panics at a mistake in all this.
func Define[T any](d Definition) *Definition {
	err := d.finish()
	if err == nil {
		err = d.layOut(reflect.TypeFor[T](), allocate[T])
	}
	if err != nil {
		panic(fmt.Sprintf("component %s: %v", d.ID, err))
	}
	return &d
}

// Declare finishes the Definition of a project component. Its Bodies may still be empty, to be
// filled in once every component that they could name is declared.
func Declare(d Definition) (*Definition, error) {
	if err := d.finish(); err != nil {
		return nil, err
	}
	d.makeUpLayout()
	return &d, nil
}

// reservedIDs are the words to which MMS files and selectors give another meaning.
var reservedIDs = strings.Fields("t transform a action ac keyframe kf")

// finish checks the names and fills in what was left out.
func (d *Definition) finish() error {
	if err := field.CheckName(d.ID); err != nil {
		return err
	}
	if slices.Contains(reservedIDs, strings.ToLower(d.ID)) {
		return fmt.Errorf("the id %q is a word of MMS files; choose another", d.ID)
	}
	d.Version = max(d.Version, 1)
	titled(&d.Label, d.ID)
	if d.Category == "" {
		d.Category = "Custom"
	}
	for _, e := range d.Events {
		titled(&e.Label, e.Name)
		e.topic = TopicOf(d.ID + "." + e.Name)
	}
	for i, a := range slices.Concat(d.Actions, d.Conditions) {
		titled(&a.Label, a.Name)
		a.owner, a.isCondition = d, i >= len(d.Actions)
	}
	for i := range d.Handlers {
		d.Handlers[i].topic = TopicOf(d.Handlers[i].Event)
	}
	for member, body := range d.Bodies {
		body.Place.Component, body.Place.Member = d.ID, member
		if body.Key == "" {
			body.Key = d.ID + "." + member
		}
	}
	for _, names := range [][]string{d.Fields.Names(), d.EventNames(), actionNames(d.Actions), actionNames(d.Conditions)} {
		if err := checkNames(names); err != nil {
			return err
		}
	}
	return nil
}

func titled(label *string, name string) {
	if *label == "" {
		*label = field.Title(name)
	}
}

func checkNames(names []string) error {
	seen := map[string]bool{}
	for _, name := range names {
		if err := field.CheckName(name); err != nil {
			return err
		}
		if seen[strings.ToLower(name)] {
			return fmt.Errorf("the name %q is taken; names must differ in more than letter case", name)
		}
		seen[strings.ToLower(name)] = true
	}
	return nil
}

// Bodies yields every body that the component has, named as diag.Place.Member names it.
func (d *Definition) Bodies(yield func(member string, body *Body) bool) {
	more := true
	give := func(member string, body *Body) {
		more = more && (body == nil || yield(member, body))
	}
	give("onAttach", d.OnAttach)
	give("onDetach", d.OnDetach)
	give("onPlayStart", d.OnPlayStart)
	give("onPlayEnd", d.OnPlayEnd)
	give("onTick", d.OnTick)
	give("onLateTick", d.OnLateTick)
	give("system", d.System)
	give("preview", d.Preview)
	for _, a := range d.Actions {
		give("actions."+a.Name, a.Body)
	}
	for _, a := range d.Conditions {
		give("conditions."+a.Name, a.Body)
	}
	for _, h := range d.Handlers {
		give("handlers."+h.Event, h.Body)
	}
}

// IsProject reports whether the component is an author's own, not a built-in.
func (d *Definition) IsProject() bool { return d.Record.IsSet() }

// Event returns one of the component's events, named in any letter case, or nil.
func (d *Definition) Event(name string) *Event {
	for _, e := range d.Events {
		if len(e.Name) == len(name) && (e.Name == name || strings.EqualFold(e.Name, name)) {
			return e
		}
	}
	return nil
}

// Action returns an action named in any letter case, or an error with the nearest spelling.
func (d *Definition) Action(name string) (*Action, error) { return d.member("action", d.Actions, name) }

// Condition returns a condition named in any letter case, or an error with the nearest spelling.
func (d *Definition) Condition(name string) (*Action, error) {
	return d.member("condition", d.Conditions, name)
}

func (d *Definition) member(kind string, list []*Action, name string) (*Action, error) {
	for _, a := range list {
		if strings.EqualFold(a.Name, name) {
			return a, nil
		}
	}
	return nil, diag.Unknown(d.ID, kind, name, actionNames(list))
}

func actionNames(list []*Action) []string {
	names := make([]string, len(list))
	for i, a := range list {
		names[i] = a.Name
	}
	return names
}

// EventNames lists the names of the component's events.
func (d *Definition) EventNames() []string {
	names := make([]string, len(d.Events))
	for i, e := range d.Events {
		names[i] = e.Name
	}
	return names
}

// Args puts named parameters in the order that Call.Invoke takes them.
func (a *Action) Args(params value.Value) ([]value.Value, error) {
	if !params.IsNil() && params.Kind() != value.KindRecord {
		return nil, fmt.Errorf("%s.%s takes its parameters by name, as in {name: value}, not %s", a.owner.ID, a.Name, params)
	}
	args := make([]value.Value, len(a.Params))
	for _, m := range params.Members() {
		i := a.Params.Index(m.Key)
		if i < 0 {
			return nil, diag.Unknown(a.owner.ID+"."+a.Name, "parameter", m.Key, a.Params.Names())
		}
		args[i] = m.Value
	}
	return args, nil
}
