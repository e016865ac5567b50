package uses

import (
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/value"
)

// formulas says where in a value a leading "=" makes an expression.
type formulas uint8

const (
	nowhere formulas = iota
	whereTyped
	everywhere
)

// value walks all that a Holder holds.
func (w *walker) value(v value.Value, h script.Holder, mode formulas) value.Value {
	switch v.Kind() {
	case value.KindString:
		return w.leaf(v, h, mode)
	case value.KindList:
		item := h.Item()
		return mapItems(v, func(_ int, inner value.Value) value.Value { return w.value(inner, item, mode) })
	case value.KindRecord:
		owner, declared := h.Members()
		return mapMembers(v, func(m value.Member) value.Member {
			if m.Value.Kind() >= value.KindString {
				m.Value = w.value(m.Value, h.Member(m.Key), mode)
			}
			if declared {
				m.Key = w.key(v, m, owner.Mention(m.Key))
			}
			return m
		})
	}
	return v
}

func (w *walker) leaf(text value.Value, h script.Holder, mode formulas) value.Value {
	if mode == everywhere || mode == whereTyped && !h.Untyped() {
		if changed, computed := w.expression(text, h); computed {
			return changed
		}
	}
	if h.Spec != nil && h.Spec.Template {
		w.words(text, h)
		return w.template(text)
	}
	if m, ok := h.Mention(text.Str()); ok {
		return w.text(text, m)
	}
	return text
}

func (w *walker) words(text value.Value, h script.Holder) {
	if w.Words && h.Spec.Names == "" {
		w.text(text, record.Mention{Kind: record.Words})
	}
}

// expression walks a text that starts with "=", and reports whether it does.
func (w *walker) expression(text value.Value, gives script.Holder) (value.Value, bool) {
	source, computed := field.Expression(text)
	if computed {
		if changed := w.code(source, text.Pos(), gives); changed != source {
			return withText(text, "="+changed), true
		}
	}
	return text, computed
}

// template walks each {expression} in a text.
func (w *walker) template(text value.Value) value.Value {
	if !strings.Contains(text.Str(), "{") {
		return text
	}
	var out strings.Builder
	for rest := text.Str(); ; {
		plain, source, after, found := field.CutTemplate(rest)
		if out.WriteString(plain); !found {
			return withText(text, out.String())
		}
		out.WriteString("{" + w.code(source, text.Pos(), script.Holder{}) + "}")
		rest = after
	}
}

// code walks an expression or a body that stands at a position.
func (w *walker) code(source string, pos int, gives script.Holder) string {
	if w.Reads != nil && gives.Names() == "" && !w.Reads(source) {
		return source
	}
	site, at, change := w.codeSite(), w.at, w.Change
	site.Gives, at.Offset = gives, pos
	return site.Rewrite(source, func(m record.Mention) string {
		at.ScriptLine, at.ScriptColumn = m.Place.ScriptLine, m.Place.ScriptColumn
		m.Place = at
		return change(m)
	})
}

func (w *walker) codeSite() script.Site {
	if w.surround != nil {
		return w.surround(w.site)
	}
	return w.site
}

// script walks a body, which stays a list of lines if it was one.
func (w *walker) script(written value.Value) value.Value {
	if written.Kind() != value.KindList {
		return withText(written, w.code(written.Str(), written.Pos(), script.Holder{}))
	}
	whole := strings.Join(written.Strings(), "\n")
	if changed := w.code(whole, written.Pos(), script.Holder{}); changed != whole {
		return value.Strings(strings.Split(changed, "\n")).WithPos(written.Pos())
	}
	return written
}

// key walks the key of a record's member. If the new key is another member's, the old one stays, and is a doubt.
func (w *walker) key(all value.Value, member value.Member, m record.Mention) string {
	key := w.mention(m, member.Pos)
	if key == member.Key {
		return key
	}
	taken := all.Fold(key).IsSet() && !strings.EqualFold(key, member.Key)
	if m.Kind == record.RenameVariable {
		taken = all.Get(key).IsSet()
	}
	if !taken {
		return key
	}
	m.Form = record.Doubtful
	w.mention(m, member.Pos)
	return member.Key
}

// mapItems passes each item of a list through change.
func mapItems(list value.Value, change func(i int, item value.Value) value.Value) value.Value {
	i := -1
	items, changed := mapSlice(list.Items(), func(item value.Value) (value.Value, bool) {
		i++
		next := change(i, item)
		return next, !next.Same(item)
	})
	if !changed {
		return list
	}
	return value.List(items...).WithPos(list.Pos())
}

// mapMembers passes each member of a record through change.
func mapMembers(all value.Value, change func(value.Member) value.Member) value.Value {
	members, changed := mapSlice(all.Members(), func(m value.Member) (value.Member, bool) {
		next := change(m)
		return next, next.Key != m.Key || !next.Value.Same(m.Value)
	})
	if !changed {
		return all
	}
	return value.Record(members...).WithPos(all.Pos())
}

// mapAt passes what lies at a path, if anything does, through change.
func mapAt(v value.Value, change func(value.Value) value.Value, path ...string) value.Value {
	old := v.At(path...)
	if !old.IsSet() {
		return v
	}
	if changed := change(old); !changed.Same(old) {
		return v.WithAt(path, changed)
	}
	return v
}
