package edit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// SetSceneName sets the name that the scene file gives.
func (e *Editor) SetSceneName(name string) error {
	return e.Do("Rename scene", func() error {
		e.changeHeader(func(h *header) { h.name = strings.ToValidUTF8(name, "\uFFFD") })
		return nil
	})
}

// Setting returns one of record.Settings.
func (e *Editor) Setting(name string) Reading {
	spec := record.Settings().Get(name)
	if spec == nil {
		return Reading{Err: diag.Unknown("the scene", "setting", name, record.Settings().Names())}
	}
	r := Reading{Spec: spec, Value: e.scene.Setting(spec.Name), Authored: e.scene.Settings.Fold(spec.Name), Source: Own}
	if r.Authored.IsSet() {
		_, r.Err = spec.Coerce(r.Authored)
	} else {
		r.Authored, r.Source = spec.Saved(spec.Default), Default
	}
	return r
}

// SetSetting sets one of record.Settings; an absent value resets it. It is a document edit in play too.
func (e *Editor) SetSetting(name string, v value.Value) (err error) {
	r := e.Setting(name)
	if r.Spec == nil {
		return r.Err
	}
	if v.IsSet() {
		if v, err = r.Spec.Coerce(v); err != nil {
			return err
		}
		if v, err = storable(v); err != nil {
			return err
		}
	}
	return e.Do("Set "+r.Spec.Label, func() error {
		e.changeHeader(func(h *header) { h.settings = h.settings.WithAt([]string{r.Spec.Name}, v) })
		return nil
	})
}

// Variables returns the record of the scene's variables: their first values, or in play their live ones.
func (e *Editor) Variables() value.Value {
	if e.Playing() {
		return e.liveVariables()
	}
	return e.scene.Variables
}

// SetVariable declares a variable or sets its first value; an absent value removes it.
// In play, a value for a variable that exists goes to the game, and not to the document.
func (e *Editor) SetVariable(name string, v value.Value) error {
	return e.Do("Set variable "+name, func() error {
		if e.Playing() && v.IsSet() && e.liveVariables().Get(name).IsSet() {
			return e.setLiveVariable(name, v)
		}
		return e.setVariable(name, v)
	})
}

func (e *Editor) setVariable(name string, v value.Value) error {
	if err := checkVariableName(name); err != nil && !e.scene.Variables.Get(name).IsSet() {
		return err
	}
	v, err := e.prepared(v, e.scene.Root.ID)
	if err != nil {
		return err
	}
	e.changeHeader(func(h *header) {
		if h.variables = h.variables.With(name, v); !v.IsSet() {
			h.settings = renamePersisted(h.settings, name, "")
		}
	})
	return nil
}

// RenameVariable renames a variable, and its plain uses (vars.name) in scripts, expressions, Steps, flows and texts.
func (e *Editor) RenameVariable(from, to string) error {
	switch variables := e.scene.Variables; {
	case !variables.Get(from).IsSet():
		return diag.Unknown("the scene", "variable", from, variables.Keys())
	case from == to:
		return nil
	case variables.Get(to).IsSet():
		return fmt.Errorf("there is already a variable %q", to)
	}
	if err := checkVariableName(to); err != nil {
		return err
	}
	return e.Do("Rename variable "+from, func() error {
		e.changeHeader(func(h *header) {
			h.variables, h.settings = h.variables.Renamed(from, to), renamePersisted(h.settings, from, to)
		})
		e.renameVariableUses(from, to)
		e.apply(&renameOp{Member{Kind: variable, Name: from}, to})
		return nil
	})
}

var identifier = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

func checkVariableName(name string) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("a variable needs a name")
	}
	if !identifier.MatchString(name) {
		return fmt.Errorf("%q cannot name a variable; start with a letter, and use only letters, digits and _", name)
	}
	return nil
}

// renamePersisted renames a variable in the persist setting, or with no new name, drops it.
func renamePersisted(settings value.Value, from, to string) value.Value {
	list := settings.Fold("persist")
	i := slices.Index(list.Strings(), from)
	switch {
	case i < 0:
		return settings
	case to == "":
		list = list.Splice(i, 1)
	default:
		list = list.Splice(i, 1, value.Str(to))
	}
	return settings.WithAt([]string{"persist"}, list)
}
