package edit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// call holds the arguments of one command. Its readers end the command, before it begins, at a wrong one.
type call struct {
	*Editor
	args []value.Value
}

type badArgument struct{ error }

func refusef(format string, args ...any) { panic(badArgument{fmt.Errorf(format, args...)}) }

func (c *call) arg(i int) value.Value { return value.List(c.args...).Item(i) }

func (c *call) given(i int) value.Value {
	if !c.arg(i).IsSet() {
		refusef("argument %d is missing", i+1)
	}
	return c.arg(i)
}

// orNone reads null as no value.
func (c *call) orNone(i int) value.Value {
	if v := c.given(i); !v.IsNil() {
		return v
	}
	return value.Value{}
}

func (c *call) as(i int, spec *field.Spec) value.Value {
	spec.Name = fmt.Sprint("argument ", i+1)
	v, err := spec.Coerce(c.given(i))
	if err != nil {
		refusef("%w", err)
	}
	return v
}

func (c *call) text(i int) string { return c.as(i, field.String("", "", "")).Str() }

func (c *call) flag(i int) bool { return c.as(i, field.Boolean("", false, "")).Bool() }

func (c *call) path(i int) string {
	if c.arg(i).IsNil() {
		return ""
	}
	return c.text(i)
}

func (c *call) count(i, otherwise int) int {
	if c.arg(i).IsNil() {
		return otherwise
	}
	n := c.as(i, field.Integer("", 0, "")).Num()
	if n < 0 || n > math.MaxInt32 {
		refusef("argument %d cannot be %v: it needs a count, from 0 up", i+1, c.arg(i))
	}
	return int(n)
}

func (c *call) removal(i int) world.Removal {
	switch options := c.arg(i); {
	case options.Get("cascade").Bool():
		return world.Cascade
	case options.Get("force").Bool():
		return world.Force
	}
	return world.Refuse
}

func (c *call) thing(i int) ID { return c.resolve(c.given(i)) }

// things reads a Thing or a list of them.
func (c *call) things(i int) []ID {
	if v := c.given(i); v.Kind() == value.KindList {
		return mapped(v.Items(), c.resolve)
	}
	return []ID{c.thing(i)}
}

// parent reads a Thing, or nothing for the top of the hierarchy.
func (c *call) parent(i int) ID {
	if c.arg(i).IsNil() {
		return 0
	}
	if id := c.thing(i); id != c.Doc.SceneID() {
		return id
	}
	return 0
}

func (c *call) resolve(v value.Value) (id ID) {
	var err error
	switch v.Kind() {
	case value.KindThing:
		if id = handlesOf(c.Things)(v); id == 0 {
			err = errGone
		}
	case value.KindString:
		if id, err = c.Find(0, v.Str()); err == nil && id == 0 {
			err = fmt.Errorf("%v finds no Thing", v)
		}
	default:
		err = fmt.Errorf(`it needs a Thing, or a ref such as "#hero", not %v`, v)
	}
	if err != nil {
		refusef("%w", err)
	}
	return id
}

func (c *call) made(id ID, err error) (value.Value, error) { return c.Thing(id).Handle(), err }

func (c *call) duplicate() (value.Value, error) {
	ids, err := c.Duplicate(c.things(0))
	handles := value.List(mapped(ids, func(id ID) value.Value { return c.Thing(id).Handle() })...)
	if c.arg(0).Kind() == value.KindList {
		return handles, err
	}
	return handles.Item(0), err
}

func renames(kind record.RenameKind) func(*call) (value.Value, error) {
	return does(func(c *call) error {
		return c.Doc.Components.Rename(record.Rename{Kind: kind, In: c.text(0), From: c.text(1), To: c.text(2)})
	})
}

func (c *call) define() error {
	return c.Do("Define "+c.given(0).Fold("id").Str(), func() error {
		definition, err := c.withGUIDs(c.given(0), 0)
		if err != nil {
			return err
		}
		return c.Doc.Components.Define(definition)
	})
}

func (c *call) keep() error {
	if !c.Playing() {
		return errNotPlaying
	}
	return c.Playthrough.Keep(c.things(0), c.path(1))
}

// stopped returns the Document, for a command that makes no sense in play.
func (c *call) stopped() *Document {
	if c.Playing() {
		refusef("%w", errPlaying)
	}
	return c.Doc
}

// file reads a path from the root, or nothing as "".
func (c *call) file(i int) string {
	if name := c.path(i); name != "" {
		return c.Project.Path(name)
	}
	return ""
}

// scopeNames holds the word for each record.Scope.
var scopeNames = []string{record.SceneScope: "scene", record.GameScope: "game", record.StoredScope: "stored"}

func (c *call) scope(i int) record.Scope {
	scope := slices.Index(scopeNames, strings.ToLower(c.text(i)))
	if scope < 0 {
		refusef("%v is no scope", c.arg(i))
	}
	return record.Scope(scope)
}

func (c *call) play() error {
	ticks := c.count(0, 0)
	if err := c.Play(); err != nil {
		return err
	}
	paused := c.Paused()
	c.Playthrough.paused = false
	c.Tick(ticks)
	c.SetPaused(paused)
	return nil
}
