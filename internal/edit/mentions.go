package edit

import (
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// mapMentions returns a record with all the text in it that names something passed through change:
// in properties, fields, keyframes and its flow. The record that it is given stays as it is.
func (e *Editor) mapMentions(t record.Thing, change flow.Change) record.Thing {
	for _, m := range t.Props.Members() {
		if spec := record.Properties().Get(m.Key); spec != nil && !(slot{spec: spec}).isText() {
			t.Props = withChanged(t.Props, m, mapField(spec, m.Value, diag.Place{Member: m.Key}, change))
		}
	}
	t.Components = slices.Clone(t.Components)
	for i := range t.Components {
		c := &t.Components[i]
		def := e.registry.Get(c.Type)
		for _, m := range c.Fields.Members() {
			at := diag.Place{Component: c.Type, Member: m.Key}
			switch {
			case def == nil || def.Fields.Get(m.Key) == nil:
				c.Fields = withChanged(c.Fields, m, mapUnknown(m.Value, at, change))
			case def.Timeline != nil && strings.EqualFold(def.Timeline.Field, m.Key):
				c.Fields = withChanged(c.Fields, m, mapKeyframes(e.registry, m.Value, at, change))
			default:
				c.Fields = withChanged(c.Fields, m, mapField(def.Fields.Get(m.Key), m.Value, at, change))
			}
		}
	}
	if !t.Flow.IsNil() {
		t.Flow = flow.RewriteFlow(e.registry, t.Flow, change)
	}
	return t
}

func withChanged(all value.Value, old value.Member, v value.Value) value.Value {
	if v.Same(old.Value) {
		return all
	}
	return all.With(old.Key, v)
}

func mapField(spec *field.Spec, v value.Value, at diag.Place, change flow.Change) value.Value {
	return spec.MapText(v, func(leaf *field.Spec, text value.Value) value.Value {
		m := flow.Mention{Role: flow.RoleValue, Text: text.Str(), Type: leaf.Type, Place: at}
		prefix := ""
		if source, ok := field.Expression(text); ok {
			m.Role, m.Text, prefix = flow.RoleExpression, source, "="
		} else if leaf.Type == field.TypeRef || leaf.Type == field.TypeSelector {
			m.Role = flow.RoleRef
		} else if leaf.Template {
			return withText(text, mapTemplate(m, change))
		}
		return withText(text, prefix+change(m))
	})
}

func withText(old value.Value, text string) value.Value {
	if text == old.Str() {
		return old
	}
	return value.Str(text).WithPos(old.Pos())
}

// mapTemplate passes each {expression} in a text through change.
func mapTemplate(m flow.Mention, change flow.Change) string {
	var out strings.Builder
	m.Role = flow.RoleExpression
	for rest := m.Text; ; {
		plain, source, after, found := field.CutTemplate(rest)
		if out.WriteString(plain); !found {
			return out.String()
		}
		m.Text, rest = source, after
		out.WriteString("{" + change(m) + "}")
	}
}

// mapUnknown serves a placeholder's fields, where only the look of a text tells that it is a ref or an expression.
func mapUnknown(v value.Value, at diag.Place, change flow.Change) value.Value {
	guess := field.Ref("", "")
	return v.MapLeaves(func(leaf value.Value) value.Value {
		if text := leaf.Str(); text != "" && strings.ContainsRune("=#[@", rune(text[0])) {
			return mapField(guess, leaf, at, change)
		}
		return leaf
	})
}

func mapKeyframes(registry *world.Registry, clips value.Value, at diag.Place, change flow.Change) value.Value {
	placed := func(m flow.Mention) string {
		m.Place = at
		return change(m)
	}
	for i, clip := range clips.Items() {
		for j, keyframe := range clip.Fold("keyframes").Items() {
			for k, action := range keyframe.Fold("actions").Items() {
				named := action
				if !action.Fold("component").IsSet() {
					named = action.With("component", value.Str("thing"))
				}
				if changed := flow.RewriteAction(registry, named, placed); !changed.Same(named) {
					clips = clips.WithAt([]string{strconv.Itoa(i), "keyframes", strconv.Itoa(j), "actions", strconv.Itoa(k)}, changed)
				}
			}
		}
	}
	return clips
}

// rewriteAll passes every mention in the document through the change that is made for its record, or for nil in a
// definition. Only records with text that passes likely are looked into. The Registry follows last.
func (e *Editor) rewriteAll(likely func(string) bool, changeFor func(holder *record.Thing) flow.Change) (definitions []value.Value) {
	for t := range e.scene.Records {
		if holdsText(t, likely) {
			e.change(t, func(c *record.Thing) { *c = e.mapMentions(*c, changeFor(t)) })
		}
	}
	return mapped(e.scene.Definitions, func(d value.Value) value.Value { return flow.RewriteDefinition(e.registry, d, changeFor(nil)) })
}

func isCode(m flow.Mention) bool { return m.Role == flow.RoleExpression || m.Role == flow.RoleScript }

// mention is a selector as it is written somewhere.
type mention struct {
	text  string
	place diag.Place
	many  bool // it means all that it matches, and not just the nearest
	// nearest says that a name in it means only its nearest bearers, though it is many.
	nearest bool
}

// selectorsOnly turns a change of selectors into one of all mentions.
func (e *Editor) selectorsOnly(change func(mention) string) flow.Change {
	return e.typedText(func(m flow.Mention, text string, as field.Type) string {
		if as != field.TypeRef && as != field.TypeSelector {
			return text
		}
		many := as == field.TypeSelector
		return change(mention{text, m.Place, many, many && !isCode(m) && m.Place.Node == ""})
	})
}

// typedText turns a change of the text in values, and of the literals in code, into one of all mentions.
func (e *Editor) typedText(change func(m flow.Mention, text string, as field.Type) string) flow.Change {
	return func(m flow.Mention) string {
		switch {
		case m.Role == flow.RoleRef || m.Role == flow.RoleValue:
			return change(m, m.Text, m.Type)
		case isCode(m):
			return e.mapLiterals(m.Text, func(text string, as field.Type) string { return change(m, text, as) })
		}
		return m.Text
	}
}

func (e *Editor) mapRefs(t record.Thing, change func(mention) string) record.Thing {
	return e.mapMentions(t, e.selectorsOnly(change))
}

func (e *Editor) mapDefinitionRefs(d value.Value, change func(mention) string) value.Value {
	return flow.RewriteDefinition(e.registry, d, e.selectorsOnly(change))
}

// renameBlueprintUses renames a blueprint in its instances, and wherever a value or code names it.
func (e *Editor) renameBlueprintUses(from, to string) {
	for t := range e.scene.Records {
		if strings.EqualFold(t.Blueprint, from) {
			e.change(t, func(t *record.Thing) { t.Blueprint = to })
		}
	}
	change := e.typedText(func(_ flow.Mention, text string, as field.Type) string {
		if as == field.TypeBlueprint && strings.EqualFold(text, from) {
			return to
		}
		return text
	})
	e.setDefinitions(e.rewriteAll(containing(from), func(*record.Thing) flow.Change { return change }))
}

func (e *Editor) setDefinitions(definitions []value.Value) {
	e.changeHeader(func(h *header) { h.definitions = definitions })
}

// containing returns a test of whether text holds a word, in any letter case.
func containing(word string) func(string) bool {
	word = strings.ToLower(word)
	return func(text string) bool { return len(text) >= len(word) && strings.Contains(strings.ToLower(text), word) }
}
