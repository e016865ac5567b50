package edit

import (
	"fmt"
	"math"
	"regexp"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var callsEditor = regexp.MustCompile(`\beditor\s*[.\[]`)

// Eval runs a line of the console, and logs it with its result or error. In play it runs on the game, which it
// may change; otherwise it is Run. It returns the result as JSON.
func (e *Editor) Eval(source string) (result string, err error) {
	e.finishInput()
	e.log(diag.Diagnostic{Message: "> " + source})
	if e.Playing() && !callsEditor.MatchString(source) {
		var v value.Value
		v, err = e.session.game.Eval(source)
		result = script.JSON(e.World(), v)
		e.GameMoved()
	} else {
		result, err = e.Run(source)
	}
	if err != nil {
		e.Log(diag.From(err, diag.Place{}))
		return "", err
	}
	e.Log(diag.Diagnostic{Message: result})
	return result, nil
}

// Run runs JavaScript that reads World and calls the commands of "editor", each of which is one undo
// step. It returns the value of the last statement as JSON.
func (e *Editor) Run(source string) (string, error) {
	host := world.New(e.registry, e.Seed) // a command may rebuild any other World while the script runs
	host.Log = e.Log
	v, err := script.Eval(host, source, script.EvalOptions{
		ReadOnly: true, World: e.World,
		Objects: map[string]map[string]func([]value.Value) (value.Value, error){"editor": e.functions()},
	})
	return script.JSON(e.World(), v), err
}

// command is one function of "editor".
type command struct {
	name, params string
	run          func(*call) (value.Value, error)
}

// does makes a command of one that gives nothing back.
func does(run func(*call) error) func(*call) (value.Value, error) {
	return func(c *call) (value.Value, error) { return value.Value{}, run(c) }
}

func commands() []command {
	return []command{
		{"add", "record, parent?", func(c *call) (value.Value, error) { return c.made(c.Add(c.arg(0), c.parent(1))) }},
		{"remove", "thing", does(func(c *call) error { return c.Remove(c.things(0)) })},
		{"duplicate", "thing", (*call).duplicate},
		{"rename", "thing, name", does(func(c *call) error { return c.Rename(c.thing(0), c.text(1)) })},
		{"reparent", "thing, parent, index?", does(func(c *call) error { return c.Move(c.things(0), c.parent(1), c.count(2, Last)) })},
		{"set", `thing, "x" or "health.hp", value`, does(func(c *call) error { return c.Set(c.things(0), c.text(1), c.given(2)) })},
		{"reset", "thing, path", does(func(c *call) error { return c.Set(c.things(0), c.text(1), value.Value{}) })},
		{"attach", "thing, type, fields?", does(func(c *call) error { return c.Attach(c.things(0), c.text(1), c.arg(2)) })},
		{"detach", "thing, type, {cascade or force}?", does(func(c *call) error { return c.Detach(c.things(0), c.text(1), c.removal(2)) })},
		{"setEnabled", "thing, type, on", does(func(c *call) error { return c.SetEnabled(c.things(0), c.text(1), c.flag(2)) })},
		{"setFlow", "thing, flow", does(func(c *call) error { return c.SetFlow(c.thing(0), "Set flow", c.orNone(1)) })},
		{"setSetting", "name, value", does(func(c *call) error { return c.SetSetting(c.text(0), c.orNone(1)) })},
		{"setVariable", "name, value", does(func(c *call) error { return c.SetVariable(c.text(0), c.given(1)) })},
		{"renameVariable", "old, new", does(func(c *call) error { return c.RenameVariable(c.text(0), c.text(1)) })},
		{"select", "things", does(func(c *call) error { c.Select(c.things(0)...); return nil })},
		{"uses", "thing", func(c *call) (value.Value, error) { return value.Strings(mapped(c.Uses(c.things(0)), Use.String)), nil }},

		{"saveAsBlueprint", "thing, id", does(func(c *call) error { return c.SaveAsBlueprint(c.thing(0), c.text(1)) })},
		{"place", "id, properties?, parent?", func(c *call) (value.Value, error) { return c.made(c.Place(c.text(0), c.arg(1), c.parent(2))) }},
		{"overrides", "thing", func(c *call) (value.Value, error) {
			return value.Strings(mapped(c.Overrides(c.thing(0)), Override.String)), nil
		}},
		{"revert", "thing, path?", does(func(c *call) error { return c.Revert(c.things(0), c.path(1)) })},
		{"apply", "thing, path?", does(func(c *call) error { return c.Apply(c.things(0), c.path(1)) })},
		{"unpack", "thing", does(func(c *call) error { return c.Unpack(c.things(0)) })},
		{"editBlueprint", "id?", does(func(c *call) error { return c.EditBlueprint(c.path(0)) })},
		{"baseBlueprint", "id, new", does(func(c *call) error { return c.BaseBlueprint(c.text(0), c.text(1)) })},
		{"renameBlueprint", "old, new", does(func(c *call) error { return c.RenameBlueprint(c.text(0), c.text(1)) })},
		{"removeBlueprint", "id, {unpack}?", does(func(c *call) error { return c.RemoveBlueprint(c.text(0), c.arg(1).Get("unpack").Bool()) })},

		{"define", "record", does(func(c *call) error { return c.Define(c.given(0)) })},
		{"undefine", "id", does(func(c *call) error { return c.Undefine(c.text(0)) })},
		{"renameField", "type, old, new", renames(Field)},
		{"renameAction", "type, old, new", renames(Action)},
		{"renameCondition", "type, old, new", renames(Condition)},
		{"renameEvent", "type, old, new", renames(Event)},
		{"renameComponent", "old, new", func(c *call) (value.Value, error) { return c.renameMember(Member{Component: c.text(0)}, c.text(1)) }},

		{"undo", "", func(c *call) (value.Value, error) { return value.Bool(c.Undo()), nil }},
		{"redo", "", func(c *call) (value.Value, error) { return value.Bool(c.Redo()), nil }},
		{"play", "ticks", does((*call).play)},
		{"keep", "thing, path?", does(func(c *call) error { return c.Keep(c.things(0), c.path(1)) })},
		{"stop", "", does(func(c *call) error { c.Stop(); return nil })},
	}
}

// Commands lists the functions of "editor" with their parameters, as in "rename(thing, name)".
func Commands() []string {
	return mapped(commands(), func(c command) string { return c.name + "(" + c.params + ")" })
}

func (e *Editor) functions() map[string]func([]value.Value) (value.Value, error) {
	functions := map[string]func([]value.Value) (value.Value, error){}
	for _, cmd := range commands() {
		functions[cmd.name] = func(args []value.Value) (result value.Value, err error) {
			defer func() {
				switch recovered := recover().(type) {
				case nil:
				case badArgument:
					err = fmt.Errorf("editor.%s(%s): %w", cmd.name, cmd.params, recovered.error)
				default:
					panic(recovered)
				}
			}()
			if result, err = cmd.run(&call{e, args}); err != nil {
				err = fmt.Errorf("editor.%s: %v", cmd.name, err)
			}
			e.World() // so that catching up counts as the command's time, not the script's
			return result, err
		}
	}
	return functions
}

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
	if id := c.thing(i); id != c.SceneID() {
		return id
	}
	return 0
}

func (c *call) resolve(v value.Value) (id ID) {
	var err error
	switch v.Kind() {
	case value.KindThing:
		if id = c.idOfHandle(v); id == 0 {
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

func renames(kind MemberKind) func(*call) (value.Value, error) {
	return func(c *call) (value.Value, error) {
		return c.renameMember(Member{Component: c.text(0), Kind: kind, Name: c.text(1)}, c.text(2))
	}
}

func (c *call) renameMember(m Member, name string) (value.Value, error) {
	_, err := c.RenameMember(m, name)
	return value.Value{}, err
}

func (c *call) play() error {
	ticks := c.count(0, 0)
	if err := c.Play(); err != nil {
		return err
	}
	paused := c.Paused()
	c.session.paused = false
	c.Tick(ticks)
	c.SetPaused(paused)
	return nil
}
