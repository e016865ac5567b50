package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Input is a named input as a scene has it.
type Input struct {
	record.NamedInput
	// SceneOnly says that the scene binds it, although it has a project file that could.
	SceneOnly bool
}

// Inputs returns the scene's named inputs. Those that every game has come last, and keep their places when they are changed.
func (d *Document) Inputs() []Input {
	var inputs []Input
	for _, input := range d.Scene().Inputs().List {
		inputs = append(inputs, Input{input, d.scene.Project != nil && d.bindsInput(input.Name)})
	}
	defaults := record.DefaultInputs()
	place := func(input Input) int {
		return slices.IndexFunc(defaults, func(other record.NamedInput) bool { return strings.EqualFold(other.Name, input.Name) })
	}
	slices.SortStableFunc(inputs, func(a, b Input) int { return place(a) - place(b) })
	return inputs
}

func (d *Document) bindsInput(name string) bool { return d.scene.Settings.At("inputs", name).IsSet() }

func checkInputName(name string) error {
	if name == "" {
		return errors.New("an input needs a name")
	}
	if _, isKey := field.KeyName(name); isKey {
		return fmt.Errorf("%q is the name of a key; choose another", name)
	}
	return nil
}

// AddInput makes a named input with no keys, for the whole game if that has a project file.
func (d *Document) AddInput(name string) error {
	name = strings.TrimSpace(name)
	if err := checkInputName(name); err != nil {
		return err
	}
	if other := d.Scene().Inputs().Find(name); other != nil && strings.EqualFold(other.Name, name) {
		return fmt.Errorf("there is an input called %s already", other.Name)
	}
	return d.history.Do("Add input "+name, func() error { return d.bindInput(name, value.List()) })
}

// SetInput replaces the keys of one of the named inputs.
func (d *Document) SetInput(name string, keys []string) error {
	return d.changeInput("Change the keys of ", name, value.Strings(keys))
}

// ResetInput takes away the scene's binding of a named input, or else the project's.
func (d *Document) ResetInput(name string) error {
	return d.changeInput("Reset input ", name, value.Value{})
}

func (d *Document) changeInput(label, name string, keys value.Value) error {
	inputs := d.Scene().Inputs()
	input := inputs.Find(name)
	if input == nil {
		return diag.Unknown("the scene", "input", name, inputs.Names())
	}
	return d.history.Do(label+input.Name, func() error { return d.bindInput(input.Name, keys) })
}

// bindInput writes to the project file, unless there is none or the scene has a binding of its own.
func (d *Document) bindInput(name string, keys value.Value) error {
	with := func(settings value.Value) value.Value {
		if settings = settings.WithAt([]string{"inputs", name}, keys); settings.Fold("inputs").Len() == 0 {
			return settings.WithAt([]string{"inputs"}, value.Value{})
		}
		return settings
	}
	if d.scene.Project != nil && !d.bindsInput(name) {
		return d.project.settings.change(func(file *record.Project) { file.Settings = with(file.Settings) })
	}
	d.changeHeader(func(h *header) { h.settings = with(h.settings) })
	return nil
}
