package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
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
	scope := p.scope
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
	for _, m := range newFinder(tree, scope.site()).find() {
		warn(m.node, func() error { return scope.check(m) })
	}
	declared := syntax.Declared(tree.Function)
	for _, id := range freeNames(tree, declared) {
		warn(id, func() error { return scope.checkName(id.Name.String()) })
	}
	if len(scope.Types) > 0 {
		syntax.Inspect(tree.Function, func(n ast.Node) {
			if dot, ok := n.(*ast.DotExpression); ok && !declared[syntax.Name(syntax.Bare(dot.Left))] {
				warn(&dot.Identifier, func() error {
					return scope.checkMember(syntax.Name(syntax.Bare(dot.Left)), dot.Identifier.Name.String())
				})
			}
		})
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

// checkMember looks for a member of a local whose type is known.
func (s Scope) checkMember(local, member string) error {
	spec := s.Types[local]
	if spec == nil || vm.Inherited(member) {
		return nil
	}
	names := spec.Fields.Names()
	if spec.Type == field.TypeRef {
		names = namesOf("thing")
	}
	if len(names) == 0 || slices.Contains(names, member) {
		return nil
	}
	if d := diag.Unknown(local, "member", member, names); spec.Type != field.TypeData || d.Hint != "" {
		return d
	}
	return nil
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

// ownParams is the Owner of the Scope's Params.
var ownParams = Owner{Kind: record.RenameActionParam}

func (s Scope) site() Site {
	site := Site{Registry: s.Registry, Owners: []Owner{ownParams}}
	if s.Definition != nil {
		site.Component = s.Definition.ID
	}
	for _, name := range s.Locals {
		site.Locals = append(site.Locals, Local{Name: name})
	}
	return site
}

func (s Scope) check(m found) (err error) {
	among := func(owner, kind string, names []string) error {
		if vm.Inherited(m.Text) || slices.Contains(names, m.Text) {
			return nil
		}
		return diag.Unknown(owner, kind, m.Text, names)
	}
	switch def := s.definition(m.In); {
	case m.object != "" && namesOf(m.object) != nil:
		return among(m.object, "property", namesOf(m.object))
	case m.Kind == record.RenameComponent && m.Form < record.Doubtful && m.whole == m.Text && s.Registry != nil && s.definition(m.Text) == nil:
		// The same call may be a Map's get or has, so only a near miss is worth a word.
		if _, err = s.Registry.Lookup(m.Text); diag.From(err, diag.Place{}).Hint == "" {
			return nil
		}
	case m.Form != record.Plain:
	case m.Kind == record.RenameThing:
		_, err = ref.Parse(m.Text)
	case m.Kind == record.RenameVariable && s.Variables != nil && !s.IsVariable[m.Text]:
		return among("the scene", "variable", s.Variables)
	case (Owner{m.Kind, m.In, m.Of}) == ownParams && len(s.Params) > 0:
		return among("params", "member", s.Params.Names())
	case def == nil:
	case m.Kind == record.RenameField:
		return among(def.ID, "field", def.Fields.Names())
	case m.Kind == record.RenameActionParam || m.Kind == record.RenameConditionParam:
		if a := (Owner{m.Kind, m.In, m.Of}).action(def); a != nil && a.Params.Index(m.Text) < 0 {
			return diag.Unknown(def.ID+"."+a.Name, "parameter", m.Text, a.Params.Names())
		}
	case m.Kind == record.RenameAction:
		_, err = def.Action(m.Text)
	case m.Kind == record.RenameCondition:
		_, err = def.Condition(m.Text)
	case m.Kind == record.RenameEvent && def.Event(m.Text) == nil:
		return among(def.ID, "event", def.EventNames())
	}
	return err
}
