// Package reference writes the component reference from the Definitions.
package reference

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

const introduction = `# Components

This page is generated from the components' Definitions by ` + "`make docs`" + `. Distances are pixels,
speeds pixels a second, times seconds and angles degrees. Fields that only hold play state are left out.

`

// Page returns the whole reference as Markdown.
func Page(registry *world.Registry) string {
	var b strings.Builder
	b.WriteString(introduction + "| category | components |\n|---|---|\n")
	var sections strings.Builder
	for _, category := range registry.Categories() {
		var links []string
		for _, d := range registry.List() {
			if d.Category == category {
				links = append(links, fmt.Sprintf("[%s](#%s)", plain(d.Label), strings.ToLower(d.ID)))
				sections.WriteString("\n" + section(d))
			}
		}
		fmt.Fprintf(&b, "| %s | %s |\n", plain(category), strings.Join(links, ", "))
	}
	return b.String() + sections.String()
}

// section returns one component's part of the reference.
func section(d *world.Definition) string {
	var b strings.Builder
	fmt.Fprintf(&b, "## %s\n\n**%s.** %s", d.ID, plain(d.Label), plain(d.Description))
	if d.Always {
		b.WriteString(" It is always there, and has no card.")
	}
	if len(d.Requires) > 0 {
		fmt.Fprintf(&b, " It requires %s.", plain(strings.Join(d.Requires, ", ")))
	}
	b.WriteString("\n")
	table(&b, "field | type | default | meaning", fieldRows("", d.Fields))
	table(&b, "action | does", actionRows(d.Actions))
	table(&b, "condition | is true when", actionRows(d.Conditions))
	var events [][]string
	for _, e := range d.Events {
		events = append(events, []string{signature(e.Name, "{}", e.Payload), explained(e.Description, e.Payload)})
	}
	table(&b, "event | comes when", events)
	return b.String()
}

func table(b *strings.Builder, heading string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(b, "\n| %s |\n%s|\n", heading, strings.Repeat("|---", len(rows[0])))
	for _, row := range rows {
		fmt.Fprintf(b, "| %s |\n", strings.Join(row, " | "))
	}
}

func fieldRows(prefix string, specs field.Specs) (rows [][]string) {
	for _, s := range specs {
		if s.Hidden {
			continue
		}
		initial := plain(s.Computed.Or(s.Default).String())
		if s.Type == field.TypeRecord {
			initial = ""
		}
		rows = append(rows, []string{"`" + prefix + s.Name + "`", typeOf(s), initial, plain(s.Description)})
		rows = append(rows, fieldRows(prefix+s.Name+".", s.Fields)...)
		if s.Of != nil {
			rows = append(rows, fieldRows(prefix+s.Name+"[].", s.Of.Fields)...)
		}
	}
	return rows
}

func typeOf(s *field.Spec) string {
	text := string(s.Type)
	lo, hi := value.FormatNumber(s.Min), value.FormatNumber(s.Max)
	switch hasMin, hasMax := !math.IsInf(s.Min, 0), !math.IsInf(s.Max, 0); {
	case s.Type == field.TypeEnum:
		text = plain(strings.Join(s.Options, " / "))
	case s.Of != nil && hasMax:
		text = fmt.Sprintf("list of up to %s: %s", hi, typeOf(s.Of))
	case s.Of != nil:
		text = "list: " + typeOf(s.Of)
	case hasMin && hasMax:
		text += ", " + lo + " to " + hi
	case hasMin:
		text += ", from " + lo
	case hasMax:
		text += ", up to " + hi
	}
	if s.ReadOnly {
		text += ", read-only"
	}
	return text
}

func actionRows(actions []*world.Action) (rows [][]string) {
	for _, a := range actions {
		rows = append(rows, []string{signature(a.Name, "()", a.Params), explained(a.Description, a.Params)})
	}
	return rows
}

func signature(name, brackets string, specs field.Specs) string {
	if len(specs) > 0 {
		name += brackets[:1] + strings.Join(specs.Names(), ", ") + brackets[1:]
	}
	return "`" + name + "`"
}

// explained follows a description with those of the parameters, once for any that share theirs.
func explained(description string, specs field.Specs) string {
	text := plain(description)
	for i, s := range specs {
		if i+1 < len(specs) && specs[i+1].Description == s.Description {
			text += " `" + s.Name + "`,"
		} else if s.Description != "" {
			text += " `" + s.Name + "`: " + plain(s.Description)
		}
	}
	return strings.TrimSuffix(text, ",")
}

// plain keeps an author's text from being read as Markdown or HTML.
func plain(text string) string {
	var b strings.Builder
	for _, r := range strings.Join(strings.Fields(text), " ") {
		if slices.Contains([]rune("\\`*_[]<>|&~"), r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
