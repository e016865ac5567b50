// Package diag is the one form in which problems and log lines reach people:
// the Problems panel, the console and the command line all print Diagnostics.
package diag

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Severity says how much a Diagnostic matters.
type Severity uint8

// The severities, in rising order. Info is a line that the game logged.
const (
	Info Severity = iota
	Warning
	Error
)

func (s Severity) String() string { return [...]string{"info", "warning", "error"}[s] }

// Place says where a problem is. Any part may be missing.
type Place struct {
	File         string
	Line, Column int // from 1; a column counts characters
	// Offset is 1 plus the byte offset in the file's text, as value.Value.Pos gives it.
	// Whoever holds the text turns it into Line and Column.
	Offset int

	Record    uint64 // the record.ID of the Thing in the document
	Thing     string // the Thing's name
	Blueprint string // the blueprint that the Thing is part of
	Component string // a component's id
	// Member is a field's name, or a body: "onTick", "actions.cure", "conditions.active",
	// "handlers.health.died", "migrate.1", "graphs.name" or "flow".
	Member string
	// Node is the id of a flow's node, or the path of a step, such as "2.then.0".
	Node                     string
	ScriptLine, ScriptColumn int // in the author's own code, from 1
}

// Subject names the part of the scene, as in `hero, poison.onTick, line 3`.
func (p Place) Subject() string {
	var parts []string
	add := func(prefix, text string) {
		if text != "" {
			parts = append(parts, prefix+text)
		}
	}
	add("blueprint ", p.Blueprint)
	add("", p.Thing)
	add("", strings.Trim(p.Component+"."+p.Member, "."))
	if p.Member == "flow" || strings.HasPrefix(p.Member, "graphs.") {
		add("node ", p.Node)
	} else {
		add("step ", p.Node)
	}
	if p.ScriptLine > 0 {
		add("line ", fmt.Sprint(p.ScriptLine))
	}
	return strings.Join(parts, ", ")
}

// Diagnostic is a problem or a log line. It is also an error.
type Diagnostic struct {
	Severity Severity
	Place
	Message string
	Hint    string // a likely fix, such as `try "maxHp"`
	Missing Name   // what was not found, if that is the problem
}

// Name is a name of some kind, such as "variable".
type Name struct{ Kind, Text string }

// NoValue is the Kind of what is Missing when code reads a member of null or undefined.
const NoValue = "value"

// Errorf returns an error at a place.
func Errorf(at Place, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Error, Place: at, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a warning at a place.
func Warningf(at Place, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Warning, Place: at, Message: fmt.Sprintf(format, args...)}
}

// From returns the Diagnostic inside err, or else an error with err's text at a place.
func From(err error, at Place) Diagnostic {
	if d, ok := errors.AsType[Diagnostic](err); ok {
		if d.Place == (Place{}) {
			d.Place = at
		}
		return d
	}
	return Errorf(at, "%v", err)
}

// Error returns the subject, the message and the hint, without file and severity.
func (d Diagnostic) Error() string {
	text := d.Message
	if subject := d.Subject(); subject != "" {
		text = subject + ": " + text
	}
	if d.Hint != "" {
		text += "; " + d.Hint
	}
	return text
}

// String returns the whole line: `file:line:column: error: subject: message; hint`.
func (d Diagnostic) String() string {
	where := d.File
	if d.Line > 0 {
		where += fmt.Sprintf(":%d:%d", d.Line, max(d.Column, 1))
	}
	if where != "" {
		where += ": "
	}
	return where + d.Severity.String() + ": " + d.Error()
}

// HasErrors reports whether any of the list is an error.
func HasErrors(list []Diagnostic) bool {
	return slices.ContainsFunc(list, func(d Diagnostic) bool { return d.Severity == Error })
}
