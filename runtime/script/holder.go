package script

import (
	"path"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Owner is what has named members: a component its fields, an action or a condition its parameters, an event
// its payload, and the scene its variables. Kind, In and Of are those of a Mention of one of the members.
type Owner struct {
	Kind   record.RenameKind
	In, Of string
}

// PayloadOf returns the Owner of an event's payload, by the event's full name.
func PayloadOf(event string) Owner {
	p := field.ParseMember(event)
	return Owner{record.RenamePayload, p.Component, p.Name}
}

// Mention returns the Mention of one of the members.
func (o Owner) Mention(name string) record.Mention {
	return record.Mention{Kind: o.Kind, In: o.In, Of: o.Of, Text: name}
}

// Specs returns the members that are declared. The Definition is the component In, or nil.
func (o Owner) Specs(def *world.Definition) field.Specs {
	if def == nil {
		return nil
	}
	switch o.Kind {
	case record.RenameField:
		return def.Fields
	case record.RenamePayload:
		if event := def.Event(o.Of); event != nil {
			return event.Payload
		}
	default:
		if action := o.action(def); action != nil {
			return action.Params
		}
	}
	return nil
}

// action returns the action or the condition whose parameters the members are, or nil.
func (o Owner) action(def *world.Definition) *world.Action {
	actions := def.Actions
	if o.Kind == record.RenameConditionParam {
		actions = def.Conditions
	}
	if i := slices.IndexFunc(actions, func(a *world.Action) bool { return strings.EqualFold(a.Name, o.Of) }); i >= 0 {
		return actions[i]
	}
	return nil
}

// Holder returns one of the members. The Definition is as for Specs.
func (o Owner) Holder(def *world.Definition, name string) Holder {
	return Holder{Spec: o.Specs(def).Get(name), owner: o, path: name, builtin: def != nil && !def.IsProject()}
}

// Holder is somewhere that a value is kept: a member of an Owner, or a part of one. It tells what the text there names.
// The zero Holder is a place of which nothing is known.
type Holder struct {
	Spec *field.Spec // nil if it has no type

	owner   Owner
	path    string // the member, and the members of records on the way, joined by dots
	builtin bool
}

// Untyped reports whether any data may be kept there.
func (h Holder) Untyped() bool { return h.Spec == nil || h.Spec.Type == field.TypeData }

// Item returns the Holder of a list's items.
func (h Holder) Item() Holder {
	if !h.Untyped() && h.Spec.Type == field.TypeList {
		h.Spec = h.Spec.Of
	}
	return h
}

// Member returns the Holder of a record's member.
func (h Holder) Member(name string) Holder {
	switch {
	case h.Untyped() || h.Spec.Type != field.TypeRecord:
	case len(h.Spec.Fields) == 0:
		h.Spec = nil
	default:
		h.Spec, h.path = h.Spec.Fields.Get(name), h.path+"."+name
	}
	return h
}

// Members returns the Owner of a record's members, if they are declared as part of a component's field, or are a table's columns.
func (h Holder) Members() (Owner, bool) {
	if h.owner.Kind == record.RenameColumn {
		return h.owner, h.Spec == rowsSpec.Of
	}
	return Owner{record.RenameMember, h.owner.In, h.path},
		h.owner.Kind == record.RenameField && h.Spec != nil && h.Spec.Type == field.TypeRecord && len(h.Spec.Fields) > 0
}

// label is how an Indirect Mention, and text of no known meaning, name the Holder.
func (h Holder) label() string {
	if h.path == "" {
		return ""
	}
	return strings.ToLower(string(h.owner.Kind) + " " + h.owner.In + " " + h.owner.Of + " " + h.path)
}

// names returns a Mention with no Text of what the Holder's type says that its text names.
func (h Holder) names() (m record.Mention) {
	if h.Spec == nil {
		return m
	}
	switch m.Type = h.Spec.Type; {
	case m.Type == field.TypeRef || m.Type == field.TypeSelector:
		m.Kind = record.RenameThing
	case m.Type == field.TypeBlueprint:
		m.Kind = record.RenameBlueprint
	case h.Spec.Table != "":
		m.Kind, m.In = record.RenameRow, h.Spec.Table
	case m.Type == field.TypeKey:
		m.Kind = record.RenameInput
	case m.Type.IsPath():
		m.Kind = record.RenameFile
	default:
		m.Kind = record.RenameKind(h.Spec.Names)
	}
	return m
}

// Names returns the kind of name that the Holder's type says its text is, or "".
func (h Holder) Names() record.RenameKind { return h.names().Kind }

// Mention returns what a text is when it is kept there, or false if it can name nothing.
func (h Holder) Mention(text string) (record.Mention, bool) {
	m := h.names()
	switch m.Text = text; {
	case m.Kind != "":
	case !h.Untyped() && (h.builtin || m.Type.Port() != field.TypeString):
		return m, false
	case IsFileName(text):
		m.Kind, m.Type, m.Form = record.RenameFile, "", record.Guessed
	case h.Untyped() && h.path != "" && looksLikeRef(text):
		m.Kind, m.Type, m.Form = record.RenameThing, field.TypeRef, record.Guessed
	default:
		m.Of = h.label()
	}
	return m, strings.TrimSpace(text) != ""
}

var fileEndings = slices.Concat(asset.ImageEndings, asset.SoundEndings, asset.FontEndings, []string{".yarn", ".json", ".mms"})

// IsFileName reports whether a text ends as the name of an image, a sound, a font, a dialogue or a scene does.
func IsFileName(text string) bool {
	ending := path.Ext(text)
	return len(ending) < len(text) && slices.Contains(fileEndings, strings.ToLower(ending))
}

// looksLikeRef reports whether a text is a selector that starts with a name or a GUID, and is no colour.
func looksLikeRef(text string) bool {
	if start := strings.TrimLeft(text, "./"); start == "" || !strings.ContainsRune("#[@", rune(start[0])) {
		return false
	}
	_, notColor := colorSpec.Coerce(value.Str(text))
	return notColor != nil && ref.Check(text) == nil
}

var colorSpec = field.New("color", field.TypeColor, "")
