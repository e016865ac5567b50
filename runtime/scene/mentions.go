package scene

import (
	"io/fs"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/uses"
)

// This file checks that what is named exists: Things, blueprints, files, inputs and variables.

// The kinds of diag.Name that have no record.RenameKind of the same text.
const (
	keyOrInput = "key or input"
	aRef       = "ref"
)

// walk returns the Walk that checks each Mention. Compiling finds all that is wrong in code but unknown inputs and what tables lack.
func (f *findings) walk() uses.Walk {
	return uses.Walk{Registry: f.registry, Change: f.mention, Reads: mayNameInputOrTable, Words: f.translations() != nil}
}

func mayNameInputOrTable(source string) bool {
	return strings.Contains(source, "input") || strings.Contains(source, "key") || strings.Contains(source, "tables") || strings.Contains(source, "row(") || strings.Contains(source, "item.")
}

func isOfTables(kind record.RenameKind) bool {
	return kind == record.RenameTable || kind == record.RenameColumn || kind == record.RenameRow || kind == record.Words
}

func (f *findings) mention(m record.Mention) string {
	ofItem := m.Kind == record.RenameColumn && m.In == "" && m.Form <= record.Doubtful
	if m.Form != record.Plain && !ofItem || !isOfTables(m.Kind) && (m.Type == "" || m.InCode && m.Kind != record.RenameInput) {
		return m.Text
	}
	outer := f.at
	f.at.Component, f.at.Member, f.at.Node = m.Place.Component, m.Place.Member, m.Place.Node
	if err := f.missing(m); err != nil {
		d := diag.From(err, diag.Place{})
		if m.Kind == record.RenameInput || isOfTables(m.Kind) && (m.InCode || m.Type != field.TypeRow) {
			d.Severity, d.ScriptLine, d.ScriptColumn = diag.Warning, m.Place.ScriptLine, m.Place.ScriptColumn
		}
		f.add(m.Place.Offset, d)
	}
	f.at = outer
	return m.Text
}

// missing returns the error for a Mention of something that is not there. A ref is noted, for a World to resolve.
func (f *findings) missing(m record.Mention) (err error) {
	switch m.Kind {
	case record.RenameThing:
		if m.Type == field.TypeRef && m.In == "" && ref.Check(m.Text) == nil {
			f.refs = append(f.refs, Ref{m.Text, f.place(m.Place.Offset)})
		}
	case record.RenameBlueprint:
		_, err = f.scene.Expand(&record.Thing{Blueprint: m.Text})
		if diag.From(err, diag.Place{}).Missing.Text != m.Text { // a fault inside the blueprint is reported there
			return nil
		}
	case record.RenameInput:
		if inputs := f.namedInputs(); !inputs.Knows(m.Text) {
			return diag.Unknown("the scene", keyOrInput, m.Text, append(inputs.Names(), field.Keys()...))
		}
	case record.RenameVariable:
		return f.unknownVariable(m.Text)
	case record.RenameTable, record.RenameColumn, record.RenameRow, record.Words:
		if m.Kind == record.RenameColumn && m.In == "" {
			return f.missingInItem(m.Text)
		}
		return f.missingInTables(m)
	case record.RenameFile:
		if f.assets != nil {
			return f.missingFile(m.Type, tidyPath(m.Text))
		}
	}
	return err
}

func (f *findings) missingFile(kind field.Type, name string) (err error) {
	switch {
	case kind == field.TypeImage:
		err = f.assets.CheckImage(name)
	case kind == field.TypeFont:
		_, err = f.assets.Font(name)
	case kind == field.TypeSound:
		_, err = f.assets.Sound(name)
	case kind == field.TypeDialogue:
		err = f.dialogue(name)
	case kind == field.TypeScene && !f.assets.Exists(name):
		err = &asset.Problem{Kind: "scene", Path: name, Err: fs.ErrNotExist}
	}
	return err
}
