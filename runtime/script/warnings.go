package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/diag"
	"diorama/runtime/ref"
	"diorama/runtime/script/internal/sandbox"
	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/world"
)

// maxWarnings keeps a large script that is wrong throughout quick to check.
const maxWarnings = 50

// Warnings lists, in the order of the source, the names in the script that are likely slips:
// fields, members, components and variables that are not there, and selectors that cannot be read.
func (p *Program) Warnings() []diag.Diagnostic {
	tree, err := syntax.Parse(p.script.Tree.Source, p.script.Tree.Form)
	if err != nil {
		return nil
	}
	scope, owner := p.scope, ""
	if scope.Definition != nil {
		owner = scope.Definition.ID
	}
	var warnings []diag.Diagnostic
	warn := func(n ast.Node, check func() error) {
		if len(warnings) == maxWarnings {
			return
		}
		if err := check(); err != nil {
			d := diag.From(err, tree.Place(n.Idx0()))
			d.Severity = diag.Warning
			warnings = append(warnings, d)
		}
	}
	s := surveyOf(tree, owner)
	for _, m := range s.found {
		warn(m.node, func() error { return scope.check(m) })
	}
	for _, id := range freeNames(tree, s.declared) {
		warn(id, func() error { return scope.checkName(id.Name.String()) })
	}
	slices.SortStableFunc(warnings, func(a, b diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.ScriptLine, b.ScriptLine), cmp.Compare(a.ScriptColumn, b.ScriptColumn))
	})
	return warnings
}

// freeNames lists the uses of names that the script declares nowhere.
func freeNames(tree *syntax.Tree, declared map[string]bool) (free []*ast.Identifier) {
	exempt := map[ast.Node]bool{}
	syntax.Inspect(tree.Function, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.LabelledStatement:
			exempt[n.Label] = true
		case *ast.BranchStatement:
			exempt[n.Label] = true
		case *ast.MetaProperty:
			exempt[n.Meta], exempt[n.Property] = true, true
		case *ast.UnaryExpression:
			exempt[n.Operand] = n.Operator == token.TYPEOF
		case *ast.PropertyShort:
			if !declared[n.Name.Name.String()] {
				free = append(free, &n.Name)
			}
		case *ast.Identifier:
			if !exempt[n] && !declared[n.Name.String()] {
				free = append(free, n)
			}
		}
	})
	return free
}

func (s Scope) checkName(name string) error {
	if name == "ctx" || name == "arguments" || vm.IsContextName(name) || slices.Contains(s.Locals, name) || slices.Contains(sandbox.Globals(), name) {
		return nil
	}
	d := diag.Errorf(diag.Place{}, "%s is not defined", name)
	d.Hint = vm.Reach{Definition: s.Definition, Locals: s.Locals, Params: s.Params.Names(), Payload: s.Payload.Names(), Variables: s.Variables}.Hint(name)
	return d
}

func namesOf(object string) (names []string) {
	for _, n := range vm.Names(object) {
		names = append(names, n.Name)
	}
	return names
}

// definition finds a component, of which the script's own may not be registered yet.
func (s Scope) definition(id string) *world.Definition {
	if s.Definition != nil && strings.EqualFold(s.Definition.ID, id) {
		return s.Definition
	}
	if s.Registry == nil {
		return nil
	}
	return s.Registry.Get(id)
}

func (s Scope) check(m mention) (err error) {
	among := func(owner, kind string, names []string) error {
		if names == nil || vm.Inherited(m.name) || slices.Contains(names, m.name) {
			return nil
		}
		return diag.Unknown(owner, kind, m.name, names)
	}
	switch def := s.definition(m.component); {
	case m.kind == mentionsSelector:
		_, err = ref.Parse(m.name)
	case m.kind == RenameVariable:
		return among("the scene", "variable", s.Variables)
	case m.kind == RenameParam && m.call == "" && len(s.Params) > 0:
		return among("params", "member", s.Params.Names())
	case m.kind == mentionsMember:
		return among(m.component, "property", namesOf(m.component))
	case m.kind == RenameComponent && def == nil && s.Registry != nil && m.after == "":
		// The same call may be a Map's get or has, so only a near miss is worth a word.
		if _, err = s.Registry.Lookup(m.name); diag.From(err, diag.Place{}).Hint == "" {
			return nil
		}
	case def == nil:
	case m.kind == RenameField:
		return among(def.ID, "field", append([]string{}, def.Fields.Names()...))
	case m.kind == RenameParam:
		for _, a := range slices.Concat(def.Actions, def.Conditions) {
			if strings.EqualFold(a.Name, m.call) && a.Params.Index(m.name) < 0 {
				return diag.Unknown(def.ID+"."+a.Name, "parameter", m.name, a.Params.Names())
			}
		}
	case m.kind == RenameAction:
		_, err = def.Action(m.name)
	case m.kind == RenameCondition:
		_, err = def.Condition(m.name)
	case m.kind == RenameEvent && def.Event(m.name) == nil:
		names := []string{}
		for _, e := range def.Events {
			names = append(names, e.Name)
		}
		return among(def.ID, "event", names)
	}
	return err
}
