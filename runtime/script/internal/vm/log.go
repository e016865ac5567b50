package vm

import (
	"fmt"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// longestLine is the most that one call of log writes.
const longestLine = 4000

func (m *Machine) log(severity diag.Severity, args []Val) Val {
	var line strings.Builder
	for i, v := range args {
		if line.Len() > longestLine {
			break
		}
		if i > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(m.logText(v))
	}
	text := line.String()
	if len(text) > longestLine {
		text = fmt.Sprintf("%s… (the rest is left out)", text[:longestLine])
	}
	m.Spend(256 + line.Len())
	m.call.Line = m.script.Tree.Line(m.where())
	m.call.Report(diag.Diagnostic{Severity: severity, Message: strings.ToValidUTF8(text, "")})
	return Val{}
}

func (m *Machine) logText(v Val) string {
	switch {
	case v.Kind <= KindString:
		return m.ToString(v)
	case v.Kind == KindThing:
		return m.subject(v).Title()
	}
	switch shown := m.show(v); shown.Kind() {
	case value.KindString:
		return shown.Str()
	case value.KindAbsent:
		return m.TypeOf(v)
	default:
		return JSON(m.world(), shown)
	}
}

// JSON returns a value as one line of JSON, with Things by name, and null for what JSON cannot say.
func JSON(w *world.World, v value.Value) string {
	return v.MapLeaves(func(leaf value.Value) value.Value {
		switch n := leaf.Num(); {
		case leaf.Kind() == value.KindThing:
			return value.Str(w.Thing(leaf.Thing()).Name())
		case leaf.Kind() == value.KindColor:
			return value.Str(value.FormatColor(leaf.Color()))
		case !leaf.IsSet(), n-n != 0:
			return value.Null()
		case leaf.Kind() == value.KindNumber && n == 0:
			return value.Num(0)
		}
		return leaf
	}).JSON()
}
