package edit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// A scene's name, settings and variables.

// SetName sets the name that the scene file gives.
func (d *Document) SetName(name string) error {
	return d.history.Do("Rename scene", func() error {
		d.changeHeader(func(h *header) { h.name = strings.ToValidUTF8(name, "\uFFFD") })
		return nil
	})
}

// Setting returns one of record.Settings. What comes from the project file is Inherited.
func (d *Document) Setting(name string) Reading {
	return readSetting(name, d.scene.Settings, d.scene.Project)
}

func readSetting(name string, own value.Value, project *record.Project) Reading {
	spec := record.Settings().Get(name)
	if spec == nil {
		return Reading{Err: diag.Unknown("the scene", "setting", name, record.Settings().Names())}
	}
	r := Reading{Spec: spec, Value: (&record.Scene{Settings: own, Project: project}).Setting(spec.Name), Authored: own.Fold(spec.Name), Source: Own}
	switch {
	case r.Authored.IsSet():
		_, r.Err = spec.Coerce(r.Authored)
	case project != nil && project.Settings.Fold(spec.Name).IsSet():
		r.Authored, r.Source = project.Settings.Fold(spec.Name), Inherited
	default:
		r.Authored, r.Source = spec.Saved(spec.Default), Default
	}
	return r
}

// checkSetting returns a setting's value as a file holds it.
func checkSetting(name string, v value.Value) (_ *field.Spec, _ value.Value, err error) {
	r := readSetting(name, value.Value{}, nil)
	if r.Spec == nil || !v.IsSet() {
		return r.Spec, v, r.Err
	}
	if v, err = r.Spec.Coerce(v); err == nil {
		v, err = storable(v)
	}
	return r.Spec, v, err
}

// SetSetting sets one of record.Settings for this scene; an absent value resets it.
func (d *Document) SetSetting(name string, v value.Value) error {
	spec, v, err := checkSetting(name, v)
	if err != nil {
		return err
	}
	return d.history.Do("Set "+spec.Label, func() error {
		d.changeHeader(func(h *header) { h.settings = h.settings.WithAt([]string{spec.Name}, v) })
		return nil
	})
}

// Variables returns the first values of the game's variables, and of the scene's own.
func (d *Document) Variables() value.Value { return d.scene.AllVariables() }

// setVariable writes to the file that declares the variable; a new one is the scene's.
func (d *Document) setVariable(name string, v value.Value) error {
	if err := checkVariableName(name); err != nil && !d.Variables().Get(name).IsSet() {
		return err
	}
	v, err := d.prepared(v, d.SceneID())
	if err != nil {
		return err
	}
	if d.scene.ScopeOf(name) != record.SceneScope {
		return d.project.settings.change(func(file *record.Project) {
			if file.Variables = file.Variables.With(name, v); !v.IsSet() {
				file.Stored = slices.DeleteFunc(file.Stored, func(stored string) bool { return stored == name })
			}
		})
	}
	d.changeHeader(func(h *header) {
		if h.variables = h.variables.With(name, v); !v.IsSet() {
			h.settings = withoutPersisted(h.settings, name)
		}
	})
	return nil
}

// identifier is wider than script.IsIdentifier: a variable may be named m², which code reaches in brackets.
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

// withoutPersisted drops a variable from the persist setting.
func withoutPersisted(settings value.Value, name string) value.Value {
	list := settings.Fold("persist")
	switch i := slices.Index(list.Strings(), name); {
	case i < 0:
		return settings
	case list.Len() == 1:
		return settings.WithAt([]string{"persist"}, value.Value{})
	default:
		return settings.WithAt([]string{"persist"}, list.Splice(i, 1))
	}
}
