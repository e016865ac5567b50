package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/ref"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Edit is a change that was made by hand during play.
type Edit struct {
	// Thing, Path and Value are as they were given to Set. Other changes have no Path.
	Thing value.ThingID
	Path  string
	Value value.Value
	// Code is JavaScript that makes the same change, or "" if there is none.
	Code string

	done   bool // a checkpoint holds it, so replay need not
	tuning tuning
}

func (e Edit) apply(w *world.World) error {
	if e.Thing == 0 {
		i, err := w.VarIndex(e.Path)
		if err == nil {
			w.Vars()[i] = e.Value
		}
		return err
	}
	t := w.Thing(e.Thing)
	if !t.Alive() {
		return errors.New("the Thing is no longer in the game")
	}
	return t.Author(e.Path, e.Value)
}

// replaces reports whether e makes an earlier edit of the same frame pointless.
// A moved Thing counts its jumps, so all of its moves are kept.
func (e Edit) replaces(earlier Edit) bool {
	return !earlier.done && earlier.Thing == e.Thing && earlier.Path == e.Path && (e.Thing == 0 || field.ParseMember(e.Path).Component != "")
}

func (e Edit) code(w *world.World) string {
	return Expression(w, e.Thing, e.Path) + " = " + Literal(w, e.Value)
}

// Expression returns JavaScript that reads, from the scene, what Set would change.
func Expression(w *world.World, thing value.ThingID, path string) string {
	if thing == 0 {
		return "vars" + access(path)
	}
	if p := field.ParseMember(path); p.Component != "" {
		return fmt.Sprintf("%s.get(%s).%s", finder(w.Thing(thing)), quoted(p.Component), p.Name)
	}
	return finder(w.Thing(thing)) + "." + path
}

// Literal returns JavaScript for a Value, with each Thing in it found from the scene.
func Literal(w *world.World, v value.Value) string {
	return script.LiteralWithThings(v, func(id value.ThingID) string { return finder(w.Thing(id)) })
}

func quoted(text string) string { return value.Str(text).JSON() }

func access(name string) string {
	if name != "" && !strings.ContainsFunc(name, func(r rune) bool { return (r|0x20 < 'a' || r|0x20 > 'z') && r != '_' }) {
		return "." + name
	}
	return "[" + quoted(name) + "]"
}

// finder returns an expression for a Thing that holds in another run of the same play.
func finder(t *world.Thing) string {
	if !t.Alive() {
		return "null"
	}
	if t.IsScene() {
		return "runtime.scene"
	}
	source := ref.ByName(t.Name())
	selector, _ := t.World().Selector(source) // ByName gives only what parses
	if i := slices.Index(t.World().Scene().FindAll(selector, nil), t); i > 0 {
		return fmt.Sprintf("findAll(%s)[%d]", quoted(source), i)
	}
	return fmt.Sprintf("find(%s)", quoted(source))
}

// Read returns a value, named as for Set, as scripts see it: a ref gives its Thing.
func Read(w *world.World, thing value.ThingID, path string) (value.Value, error) {
	if thing == 0 {
		i, err := w.VarIndex(path)
		if err != nil {
			return value.Value{}, err
		}
		return w.Vars()[i], nil
	}
	t := w.Thing(thing)
	v, err := t.Get(path)
	if p := field.ParseMember(path); p.Component != "" && err == nil {
		i := t.Component(p.Component)
		if slot, _ := i.Definition().Slot(p.Name); slot.Spec.Type == field.TypeRef {
			v = slot.Ref(i).Thing(t).Handle()
		}
	}
	return v, err
}
