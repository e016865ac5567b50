package script

import (
	"diorama/runtime/field"
	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Peek returns what an expression gives on a Thing now, and leaves the World as it was, its random numbers too.
// If the Thing lacks the Scope's component, self holds the defaults. Known gives values to names, such as a loop's item.
func Peek(t *world.Thing, source string, scope Scope, known value.Value) (v value.Value, err error) {
	scope.Locals = known.Keys()
	tree, err := syntax.Parse(source, syntax.Expression)
	if err != nil {
		return v, err
	}
	p, err := build(tree, scope, false) // only goja's side is held to reading
	if err != nil {
		return v, err
	}
	w, extras := t.World(), &vm.Extras{ReadOnly: true}
	var self *world.Instance
	if def := scope.Definition; def != nil {
		if self = t.Component(def.ID); self == nil {
			extras.AsSelf, extras.Given = true, field.Record("self", "", def.Fields...).Default
		}
	}
	w.KeepingLuck(func() {
		v, err = execute(w, func(c *world.Call) {
			c.Thing, c.Self, c.Locals = t, self, c.Locals[:0]
			for _, m := range known.Members() {
				c.Locals = append(c.Locals, m.Value)
			}
			c.Result = p.script.Show(c, extras)
		})
	})
	return v, err
}
