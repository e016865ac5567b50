package vm

import (
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/script/internal/sandbox"
	"diorama/runtime/world"
)

// Reach lists the names that an author may have meant by a bare one that is not defined.
type Reach struct {
	Definition                         *world.Definition // or nil
	Locals, Params, Payload, Variables []string
}

// Hint says where name is to be found, or else gives the nearest spelling. It may be empty.
func (r Reach) Hint(name string) string { return r.hint(&hosts, name) }

func (r Reach) hint(hosts *hostTable, name string) string {
	property := hosts[KindThing].byName[name]
	for _, owner := range []struct {
		name string
		has  bool
	}{
		{"params", slices.Contains(r.Params, name)},
		{"event", slices.Contains(r.Payload, name)},
		{"self", r.Definition != nil && FieldIndex(r.Definition, name) >= 0},
		{"vars", slices.Contains(r.Variables, name)},
		{"thing", property != nil},
	} {
		if owner.has {
			return `try "` + owner.name + "." + name + `"`
		}
	}
	known := slices.Clone(r.Locals)
	for _, member := range hosts[KindContext].members {
		known = append(known, member.Name.Name)
	}
	if len(name) <= 2 { // any other short name would count as near
		return diag.Suggest(name, slices.DeleteFunc(known, func(k string) bool { return !strings.EqualFold(k, name) }))
	}
	return diag.Suggest(name, append(known, sandbox.Globals()...))
}

// reach returns what the running script can see.
func (m *Machine) reach() Reach {
	r := Reach{Definition: m.script.Definition, Locals: m.script.Locals, Variables: m.world().VarNames()}
	if action := m.call.Action; action != nil {
		r.Params = action.Params.Names()
	}
	for _, member := range m.call.Event.Members() {
		r.Payload = append(r.Payload, member.Key)
	}
	return r
}
