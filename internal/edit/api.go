package edit

import (
	"fmt"
	"regexp"

	"diorama/runtime/diag"
	"diorama/runtime/record"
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
		v, err = e.Game().Eval(source)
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
	host := world.New(e.Doc.Registry(), e.Seed) // a command may rebuild any other World while the script runs
	host.Log = e.Log
	v, err := script.Eval(host, source, script.EvalOptions{
		ReadOnly: true, World: func() *world.World { return e.World() },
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
		{"setSetting", "name, value", does(func(c *call) error { return c.Doc.SetSetting(c.text(0), c.orNone(1)) })},
		{"setVariable", "name, value", does(func(c *call) error { return c.SetVariable(c.text(0), c.given(1)) })},
		{"renameVariable", "old, new", does(func(c *call) error { return c.Doc.RenameVariable(c.text(0), c.text(1)) })},
		{"setScope", `name, "scene", "game" or "stored"`, does(func(c *call) error { return c.Doc.SetScope(c.text(0), c.scope(1)) })},
		{"renameInput", "old, new", does(func(c *call) error { return c.Doc.RenameInput(c.text(0), c.text(1)) })},
		{"select", "things", does(func(c *call) error { c.Select(c.things(0)...); return nil })},
		{"uses", "thing", func(c *call) (value.Value, error) {
			return value.Strings(mapped(c.Doc.Uses(c.things(0)), Use.String)), nil
		}},

		{"saveAsBlueprint", "thing, id", does(func(c *call) error { return c.stopped().Blueprints.MakeFrom(c.thing(0), c.text(1)) })},
		{"place", "id, properties?, parent?", func(c *call) (value.Value, error) { return c.made(c.Place(c.text(0), c.arg(1), c.parent(2))) }},
		{"overrides", "thing", func(c *call) (value.Value, error) {
			return value.Strings(mapped(c.Doc.Blueprints.Overrides(c.thing(0)), Override.String)), nil
		}},
		{"revert", "thing, path?", does(func(c *call) error { return c.Doc.Blueprints.Revert(c.things(0), c.path(1)) })},
		{"apply", "thing, path?", does(func(c *call) error { return c.Doc.Blueprints.Apply(c.things(0), c.path(1)) })},
		{"unpack", "thing", does(func(c *call) error { return c.stopped().Blueprints.Unpack(c.things(0)) })},
		{"editBlueprint", "id?", does(func(c *call) error { return c.EditBlueprint(c.path(0)) })},
		{"baseBlueprint", "id, new", does(func(c *call) error { return c.Doc.Blueprints.Base(c.text(0), c.text(1)) })},
		{"renameBlueprint", "old, new", does(func(c *call) error { return c.stopped().Blueprints.Rename(c.text(0), c.text(1)) })},
		{"removeBlueprint", "id, {unpack}?", does(func(c *call) error {
			return c.stopped().Blueprints.Remove(c.text(0), c.arg(1).Get("unpack").Bool())
		})},
		{"shareBlueprint", "id, file?", does(func(c *call) error { return c.stopped().Blueprints.Share(c.text(0), c.file(1)) })},

		{"define", "record", does((*call).define)},
		{"undefine", "id", does(func(c *call) error { return c.Doc.Components.Undefine(c.text(0)) })},
		{"renameField", "type, old, new", renames(record.RenameField)},
		{"renameAction", "type, old, new", renames(record.RenameAction)},
		{"renameCondition", "type, old, new", renames(record.RenameCondition)},
		{"renameEvent", "type, old, new", renames(record.RenameEvent)},
		{"renameComponent", "old, new", does(func(c *call) error {
			return c.Doc.Components.Rename(record.Rename{Kind: record.RenameComponent, From: c.text(0), To: c.text(1)})
		})},
		{"renameMember", "type, field, old, new", does(func(c *call) error {
			return c.Doc.Components.Rename(record.Rename{Kind: record.RenameMember, In: c.text(0), Of: c.text(1), From: c.text(2), To: c.text(3)})
		})},
		{"shareComponent", "id, file?", does(func(c *call) error { return c.stopped().Components.Share(c.text(0), c.file(1)) })},

		{"open", "file", does(func(c *call) error { return c.OpenScene(c.Project.Path(c.text(0))) })},
		{"moveFile", "old, new", does(func(c *call) error { c.stopped(); return c.Project.MoveFile(c.text(0), c.text(1)) })},
		{"setStart", "file", does(func(c *call) error { return c.Project.SetStart(c.text(0)) })},
		{"setProjectSetting", "name, value", does(func(c *call) error { return c.Project.SetSetting(c.text(0), c.orNone(1)) })},

		{"undo", "", func(c *call) (value.Value, error) { return value.Bool(c.Undo()), nil }},
		{"redo", "", func(c *call) (value.Value, error) { return value.Bool(c.Redo()), nil }},
		{"play", "ticks", does((*call).play)},
		{"keep", "thing, path?", does((*call).keep)},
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
