package vm

import (
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/world"
)

func inputMembers() []*hostMember {
	return []*hostMember{
		method("down", "(key, player?)", "A key, or a named input, is held.", func(m *Machine, _ Val, args []Val) Val {
			return Bool(m.world().Down(m.player(args, 1), m.key(args, 0)))
		}),
		method("pressed", "(key, player?)", "A key, or a named input, went down in this tick.", func(m *Machine, _ Val, args []Val) Val {
			return Bool(m.world().Pressed(m.player(args, 1), m.key(args, 0)))
		}),
		method("axis", "(negative, positive, player?)", "From -1 to 1, by how far two keys or named inputs are pushed.", func(m *Machine, _ Val, args []Val) Val {
			return Num(m.world().Axis(m.player(args, 2), m.key(args, 0), m.key(args, 1)))
		}),
		global("x", "number", "The pointer in the world.", func(m *Machine) Val { return Num(m.world().Pointer().X) }),
		global("y", "number", "The pointer in the world.", func(m *Machine) Val { return Num(m.world().Pointer().Y) }),
		global("viewX", "number", "The pointer in the view.", func(m *Machine) Val { return Num(m.world().ViewPointer().X) }),
		global("viewY", "number", "The pointer in the view.", func(m *Machine) Val { return Num(m.world().ViewPointer().Y) }),
	}
}

// key returns an argument that must name a key or a named input.
func (m *Machine) key(args []Val, index int) string {
	if v := arg(args, index); v.Kind == KindNumber {
		return m.ToString(v)
	}
	name := m.name(args, index, "a key's name")
	m.check(m.world().CheckKey(name))
	return name
}

// player returns an argument that must be a player's number, or be left out for anyone.
// An index that comes with a list, as in names.some(input.down), names no player.
func (m *Machine) player(args []Val, index int) world.Player {
	if arg(args, index).Nullish() || len(args) > index+1 {
		return world.Anyone
	}
	n := m.ToNumber(args[index])
	if !(n >= 0 && n <= field.Players) || n != float64(int(n)) {
		m.raise(diag.Errorf(diag.Place{}, "there is no player %s; they are numbered from 1 to %d", m.ToString(args[index]), field.Players))
	}
	return world.Player(n)
}
