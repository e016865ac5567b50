// Package field describes typed values: a component's fields, an action's parameters and
// the members of a payload. Each type gives a default, a coercion and a port type.
package field

import (
	"image/color"
	"math"
	"strings"
	"unicode"

	"diorama/runtime/value"
)

// Type is a field type, spelled as in scene files.
type Type string

// The field types. The inspector has one widget for each.
const (
	TypeNumber    Type = "number"
	TypeInteger   Type = "integer"
	TypeBoolean   Type = "boolean"
	TypeString    Type = "string"
	TypeText      Type = "text"
	TypeEnum      Type = "enum"
	TypeColor     Type = "color"
	TypeVector    Type = "vector"
	TypeRef       Type = "ref"
	TypeSelector  Type = "selector"
	TypeImage     Type = "image"
	TypeSound     Type = "sound"
	TypeFont      Type = "font"
	TypeScene     Type = "scene"
	TypeDialogue  Type = "dialogue"
	TypeFile      Type = "file" // any file; play never reads it, so it may be missing and is not exported
	TypeBlueprint Type = "blueprint"
	TypeKey       Type = "key"
	TypeRow       Type = "row" // the id of a row of the Spec's Table
	TypeList      Type = "list"
	TypeRecord    Type = "record"
	TypeData      Type = "data" // any value, unchecked; "=" means nothing inside it
)

// Types lists every field type, in the order that menus offer them.
func Types() []Type {
	return []Type{TypeNumber, TypeInteger, TypeBoolean, TypeString, TypeText, TypeEnum, TypeColor, TypeVector,
		TypeRef, TypeSelector, TypeImage, TypeSound, TypeFont, TypeScene, TypeDialogue, TypeFile, TypeBlueprint, TypeKey, TypeRow,
		TypeList, TypeRecord, TypeData}
}

// IsPath reports whether values of this type name a file, relative to the scene that holds them.
func (t Type) IsPath() bool {
	return t == TypeImage || t == TypeSound || t == TypeFont || t == TypeScene || t == TypeDialogue || t == TypeFile
}

// Port returns the type of the Object Flow port that carries values of this type.
func (t Type) Port() Type {
	switch t {
	case TypeInteger:
		return TypeNumber
	case TypeNumber, TypeBoolean, TypeColor, TypeVector, TypeRef, TypeList, TypeRecord, TypeData:
		return t
	}
	return TypeString
}

// Spec describes one field. Make it with New or a typed constructor, finish it with the
// chained methods, and then leave it alone: Definitions share it between goroutines.
type Spec struct {
	Name, Label, Description string
	Type                     Type
	Default                  value.Value // already coerced
	Computed                 value.Value // the default as written, if it has "=" expressions; Default stands in until play starts
	Min, Max                 float64     // of a number, or Max of a list's length; infinite if open
	Step                     float64     // of a drag or slider; 0 leaves it to the widget
	Unit                     string      // written after a number: "s", "px", "px/s", "°"
	Zero                     string      // what an entry shows in place of 0, such as "auto"
	Options                  []string    // of an enum; for a string, suggestions
	Hidden                   bool        // saved, but has no row
	Advanced                 bool        // its row is folded away until it is set
	Serves                   Purpose     // or until another field calls for it
	ReadOnly                 bool        // shown, but not editable in a card
	Replicate                bool
	Template                 bool   // in authored text, "{…}" is a live expression and "{{" a brace
	Names                    string // what a built-in's text is the name of, for renames and checks: "input", "component", "binding" or "words"
	Table                    string // of a row; a string that has one is the id of a row there, if the project has that table
	Of                       *Spec  // a list's items
	Fields                   Specs  // a record's members
}

// Specs is an ordered list of fields.
type Specs []*Spec

// Index returns the position of a field, named in any letter case, or -1.
func (list Specs) Index(name string) int {
	for i, s := range list {
		if s.Name == name {
			return i
		}
	}
	for i, s := range list {
		if strings.EqualFold(s.Name, name) {
			return i
		}
	}
	return -1
}

// Get returns a field, named in any letter case, or nil.
func (list Specs) Get(name string) *Spec {
	if i := list.Index(name); i >= 0 {
		return list[i]
	}
	return nil
}

// Names returns the fields' names in order.
func (list Specs) Names() []string {
	names := make([]string, len(list))
	for i, s := range list {
		names[i] = s.Name
	}
	return names
}

// New returns a field with its type's own default, and a label made from its name.
func New(name string, t Type, description string) *Spec {
	s := &Spec{Name: name, Label: Title(name), Description: description, Type: t, Min: math.Inf(-1), Max: math.Inf(1)}
	s.Default = s.zero()
	return s
}

// zero returns the default of the field's type.
func (s *Spec) zero() value.Value {
	switch s.Type {
	case TypeNumber, TypeInteger:
		return value.Num(s.Clamp(0))
	case TypeBoolean:
		return value.Bool(false)
	case TypeColor:
		return value.Color(color.NRGBA{R: 255, G: 255, B: 255, A: 255})
	case TypeVector:
		return value.Record(value.M("x", value.Num(0)), value.M("y", value.Num(0)))
	case TypeRef, TypeData:
		return value.Null()
	case TypeList:
		return value.List()
	case TypeRecord:
		members := make([]value.Member, len(s.Fields))
		for i, inner := range s.Fields {
			members[i] = value.M(inner.Name, inner.Default)
		}
		return value.Record(members...)
	case TypeEnum:
		if len(s.Options) > 0 {
			return value.Str(s.Options[0])
		}
	}
	return value.Str("")
}

// Number returns a number field.
func Number(name string, initial float64, description string) *Spec {
	return New(name, TypeNumber, description).Initially(value.Num(initial))
}

// Integer returns a whole-number field.
func Integer(name string, initial int, description string) *Spec {
	return New(name, TypeInteger, description).Initially(value.Int(initial))
}

// Boolean returns an on-or-off field.
func Boolean(name string, initial bool, description string) *Spec {
	return New(name, TypeBoolean, description).Initially(value.Bool(initial))
}

// String returns a field for one line of text.
func String(name, initial, description string) *Spec {
	return New(name, TypeString, description).Initially(value.Str(initial))
}

// Color returns a colour field, whose default is written as in a scene file.
func Color(name, initial, description string) *Spec {
	return New(name, TypeColor, description).Initially(value.Str(initial))
}

// Enum returns a field that holds one of some options, at first the first.
func Enum(name string, options []string, description string) *Spec {
	s := New(name, TypeEnum, description)
	s.Options = options
	s.Default = s.zero()
	return s
}

// Ref returns a field that points at one Thing.
func Ref(name, description string) *Spec { return New(name, TypeRef, description) }

// List returns a list field.
func List(name string, of *Spec, description string) *Spec {
	s := New(name, TypeList, description)
	s.Of = of
	return s
}

// Record returns a field made of other fields.
func Record(name, description string, fields ...*Spec) *Spec {
	s := New(name, TypeRecord, description)
	s.Fields = fields
	s.Default = s.zero()
	return s
}

// Initially sets the default. It is for fields written in Go, and panics if v does not fit.
func (s *Spec) Initially(v value.Value) *Spec {
	coerced, err := s.Coerce(v)
	if err != nil {
		panic(err)
	}
	s.Default = coerced
	return s
}

// Range sets the least and greatest value.
func (s *Spec) Range(lo, hi float64) *Spec {
	s.Min, s.Max = lo, hi
	return s
}

// AtLeast sets the least value.
func (s *Spec) AtLeast(lo float64) *Spec { return s.Range(lo, s.Max) }

// AtMost sets the greatest value, or a list's greatest length.
func (s *Spec) AtMost(hi float64) *Spec { return s.Range(s.Min, hi) }

// By sets the step of a drag or slider.
func (s *Spec) By(step float64) *Spec {
	s.Step = step
	return s
}

// In sets the unit of a number.
func (s *Spec) In(unit string) *Spec {
	s.Unit = unit
	return s
}

// ZeroIs names what 0 stands for.
func (s *Spec) ZeroIs(word string) *Spec {
	s.Zero = word
	return s
}

// Titled replaces the label that was made from the name.
func (s *Spec) Titled(label string) *Spec {
	s.Label = label
	return s
}

// Hide marks the field as state that has no row.
func (s *Spec) Hide() *Spec {
	s.Hidden = true
	return s
}

// Rare marks the field as Advanced.
func (s *Spec) Rare() *Spec {
	s.Advanced = true
	return s
}

// Purpose is another field that gives a field its use: by being one of some options or, with none, by not being at its default.
type Purpose struct {
	Field   string
	Options []string
}

// For marks the field as Advanced, but for its Purpose.
func (s *Spec) For(other string, options ...string) *Spec {
	s.Serves = Purpose{other, options}
	return s.Rare()
}

// Lock marks the field as read-only in cards.
func (s *Spec) Lock() *Spec {
	s.ReadOnly = true
	return s
}

// Live marks text as a Template.
func (s *Spec) Live() *Spec {
	s.Template = true
	return s
}

// Naming says what a text field Names.
func (s *Spec) Naming(kind string) *Spec {
	s.Names = kind
	return s
}

// From sets the Table.
func (s *Spec) From(table string) *Spec {
	s.Table = table
	return s
}

// Title turns a name into a label: "hideWhenFull" into "Hide when full", "offsetY" into "Offset Y".
func Title(name string) string {
	var out []rune
	runes := []rune(name)
	for i, r := range runes {
		switch {
		case i == 0:
			r = unicode.ToUpper(r)
		case r == '_':
			r = ' '
		case unicode.IsUpper(r) && unicode.IsLower(runes[i-1]):
			out = append(out, ' ')
			if i+1 < len(runes) && unicode.IsLower(runes[i+1]) {
				r = unicode.ToLower(r)
			}
		}
		out = append(out, r)
	}
	return string(out)
}
