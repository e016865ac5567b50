// Package ref reads and writes selectors, the text by which Things point at each other.
// It knows nothing of Worlds: package world does the matching.
package ref

import (
	"strings"
	"unicode"

	"github.com/google/uuid"
)

// Selector is a parsed selector. It never changes, so Worlds may share it.
type Selector struct {
	Source string // as the author wrote it
	Paths  []Path // the alternatives of "A, B"; none for an empty selector
}

// Path is a chain of Steps from an ancestor down to the Thing that is wanted.
type Path struct {
	Absolute bool // a leading "/": the search starts at the scene
	Up       int  // how many leading "../" move the start of the search outward
	Steps    []Step
}

// Step is what one Thing must be. All parts that are given must hold.
type Step struct {
	Child bool   // it is a direct child of the Step before, not just a descendant
	Scene bool   // "@scene"
	Type  string // a component's id, in any letter case; "" for any Thing
	Tags  []string

	typeSpan Span

	Named    bool
	Name     string
	NameSpan Span // of the whole "#name" or "[name=…]"

	GUID     uuid.UUID // uuid.Nil if none is given
	guidSpan Span      // of the whole "@uuid:…" or "[guid=…]"
}

// Span is a range of bytes in a selector's source.
type Span struct{ Start, End int }

// ByName returns the selector for a name: "#hero", or the quoted form if the name needs it.
func ByName(name string) string {
	if isWord(name) {
		return "#" + name
	}
	return "[name=" + quote(name) + "]"
}

// ByTag returns the selector for a tag.
func ByTag(tag string) string {
	if isWord(tag) {
		return "." + tag
	}
	return "[tag=" + quote(tag) + "]"
}

// ByGUID returns the selector for a GUID.
func ByGUID(id uuid.UUID) string { return guidPrefix + id.String() }

const (
	guidPrefix = "@uuid:"
	guidLength = 36
)

var escaper = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

func quote(text string) string { return "'" + escaper.Replace(text) + "'" }

func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !isWordRune(r) })
}

func isWordRune(r rune) bool {
	return r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// Rewrite returns the selector's source with components, names and GUIDs replaced and all else as typed.
// For each Step, change may edit the Type, the Name or the GUID of the copy that it is given.
func (s *Selector) Rewrite(change func(*Step)) string {
	var out strings.Builder
	done := 0
	put := func(span Span, text string) {
		out.WriteString(s.Source[done:span.Start])
		out.WriteString(text)
		done = span.End
	}
	for _, path := range s.Paths {
		for _, old := range path.Steps {
			step := old
			if change(&step); old.Type != "" && step.Type != old.Type {
				put(old.typeSpan, step.Type)
			}
			newName, newGUID := old.Named && step.Name != old.Name, old.GUID != uuid.Nil && step.GUID != old.GUID
			if newGUID && newName && old.guidSpan.Start < old.NameSpan.Start {
				put(old.guidSpan, ByGUID(step.GUID))
				newGUID = false
			}
			if newName {
				put(old.NameSpan, ByName(step.Name))
			}
			if newGUID {
				put(old.guidSpan, ByGUID(step.GUID))
			}
		}
	}
	return out.String() + s.Source[done:]
}

// GUIDsIn calls found for each GUID written anywhere in a text, be it a selector or a script.
func GUIDsIn(text string, found func(id uuid.UUID, at Span)) {
	const length, firstDash = guidLength, 8
	for from := 0; len(text)-from >= length; {
		dash := strings.IndexByte(text[from+firstDash:], '-')
		if dash < 0 || from+dash+length > len(text) {
			return
		}
		from += dash
		if candidate := text[from : from+length]; candidate[13] == '-' && candidate[18] == '-' {
			if id, err := uuid.Parse(candidate); err == nil {
				found(id, Span{from, from + length})
				from += length
				continue
			}
		}
		from++
	}
}
