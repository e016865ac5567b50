package scene

import (
	"strings"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

var renameKeys = keys{"kind", "in", "of", "from", "to"}

// siftRenames reads a list of renames. One of a kind that is not known is read too, and matches nothing.
func siftRenames(list value.Value, renames *[]record.Rename) value.Value {
	return siftList(list, func(item value.Value) bool {
		var r record.Rename
		var kind string
		into := []*string{&kind, &r.In, &r.Of, &r.From, &r.To}
		unread := renameKeys.sift(item, func(m value.Member) value.Value { return siftText(m.Value, into[renameKeys.index(m.Key)]) })
		if unread.IsSet() || kind == "" || !item.Fold("from").IsSet() || !item.Fold("to").IsSet() {
			return false
		}
		r.Kind = renameKind(kind)
		*renames = append(*renames, r)
		return true
	})
}

// renameKind gives a kind its proper letter case.
func renameKind(text string) record.RenameKind {
	for _, mixed := range []record.RenameKind{record.RenameActionParam, record.RenameConditionParam} {
		if strings.EqualFold(text, string(mixed)) {
			return mixed
		}
	}
	if text == strings.ToUpper(text) || text[1:] == strings.ToLower(text[1:]) {
		text = strings.ToLower(text)
	}
	return record.RenameKind(text)
}

func renamesValue(renames []record.Rename) value.Value {
	items := make([]value.Value, len(renames))
	for i, r := range renames {
		e := entries{value.M("kind", value.Str(string(r.Kind)))}
		e.addText("in", r.In)
		e.addText("of", r.Of)
		items[i] = value.Record(append(e, value.M("from", value.Str(r.From)), value.M("to", value.Str(r.To)))...)
	}
	return value.List(items...)
}

func renamesSchema() value.Value {
	var members []value.Member
	for _, key := range renameKeys {
		members = append(members, value.M(key, typed("string")))
	}
	return about(arrayOf(closed(value.Record(members...), "kind", "from", "to")), "Names that were changed, oldest first, so that older levels and saved games are still read rightly.")
}
