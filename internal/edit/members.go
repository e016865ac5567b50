package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/script"
	"diorama/runtime/value"
)

// Member names a part of a project component, for RenameMember.
type Member struct {
	Component string
	Kind      MemberKind
	Name      string // "" for the component itself
	Of        string // for a parameter, its action or condition; for a payload member, its event
}

// MemberKind says what a Member is.
type MemberKind uint8

// The kinds of Member.
const (
	ComponentID MemberKind = iota
	Field
	Action
	Condition
	Event
	ActionParam
	ConditionParam
	PayloadMember
	variable // of the scene; it is renamed in the same way
	blueprintID
	thingName
)

// memberKinds says where each kind is declared, and how Steps and flows mention it.
var memberKinds = [...]struct {
	noun, section, inner string
	role                 flow.Role
	inScripts            script.RenameKind
}{
	ComponentID:    {"component", "", "", flow.RoleComponent, script.RenameComponent},
	Field:          {"field", "fields", "", flow.RoleScript, script.RenameField},
	Action:         {"action", "actions", "", flow.RoleAction, script.RenameAction},
	Condition:      {"condition", "conditions", "", flow.RoleCondition, script.RenameCondition},
	Event:          {"event", "events", "", flow.RoleEvent, script.RenameEvent},
	ActionParam:    {"parameter", "actions", "params", flow.RoleParam, script.RenameParam},
	ConditionParam: {"parameter", "conditions", "params", flow.RoleParam, script.RenameParam},
	PayloadMember:  {"payload member", "events", "payload", flow.RolePayload, script.RenamePayload},
	variable:       {"variable", "", "", flow.RoleScript, script.RenameVariable},
}

// declaredAt returns the path of the record, inside a component's, that has the member as a key.
func (m Member) declaredAt() []string {
	kind := memberKinds[m.Kind]
	if kind.inner == "" {
		return []string{kind.section}
	}
	return []string{kind.section, m.Of, kind.inner}
}

// owner returns what a Mention's Member is for a parameter or a payload member, and else "".
func (m Member) owner() string {
	if kind := memberKinds[m.Kind]; kind.inner != "" {
		return kind.section + "." + m.Of
	}
	return ""
}

// RenameMember renames a component or a member of it, and with it the saved values, Steps, flows, keyframes and
// plain uses in scripts, as one step. It returns the places that it could not update, which are warnings too.
func (e *Editor) RenameMember(m Member, name string) (missed []diag.Diagnostic, err error) {
	index, err := e.ownDefinition(m.Component)
	if err != nil {
		return nil, err
	}
	if m, err = e.checkRename(m, e.scene.Definitions[index], name); err != nil || m.Name == name {
		return nil, err
	}
	err = e.Do("Rename "+memberKinds[m.Kind].noun+" "+m.Name, func() error {
		wasRegistered := e.registry.Get(m.Component) != nil
		r := renaming{e: e, Member: m, to: name}
		definitions := r.rewriteUses()
		definitions[index] = r.declare(definitions[index])
		e.setDefinitions(definitions)
		if m.Kind == ComponentID && wasRegistered && e.registry.Get(name) == nil {
			if problems := e.DefinitionProblems(name); len(problems) > 0 {
				return problems[0]
			}
		}
		e.apply(&renameOp{m, name})
		missed = r.missed
		e.warnings = append(e.warnings, missed...)
		return nil
	})
	return missed, err
}

// checkRename returns the member spelled as it is declared, if it can take the new name.
func (e *Editor) checkRename(m Member, definition value.Value, name string) (Member, error) {
	m.Component = definition.Fold("id").Str()
	if err := field.CheckName(name); err != nil {
		return m, err
	}
	if m.Kind == ComponentID {
		if m.Name = m.Component; !strings.EqualFold(name, m.Name) && (e.registry.Get(name) != nil || e.definitionIndex(name) >= 0) {
			return m, fmt.Errorf("there is already a component %q", name)
		}
		return m, nil
	}
	noun, declared := memberKinds[m.Kind].noun, definition.At(m.declaredAt()...)
	keys := declared.Keys()
	i := slices.Index(keys, m.Name)
	if i < 0 {
		i = slices.IndexFunc(keys, func(key string) bool { return strings.EqualFold(key, m.Name) })
	}
	if i < 0 {
		return m, diag.Unknown(strings.TrimSuffix(m.Component+"."+m.Of, "."), noun, m.Name, keys)
	}
	if m.Name = keys[i]; !strings.EqualFold(name, m.Name) && declared.Fold(name).IsSet() {
		return m, fmt.Errorf("%s already has the %s %q", m.Component, noun, name)
	}
	return m, nil
}

// renaming is one rename under way.
type renaming struct {
	e *Editor
	Member
	to     string
	missed []diag.Diagnostic
}

// rewriteUses changes the records, and returns the scene's definitions with their uses changed too.
func (r *renaming) rewriteUses() []value.Value {
	definitions := r.e.rewriteAll(func(string) bool { return true }, r.changeFor)
	r.renameSaved()
	return definitions
}

func (r *renaming) declare(definition value.Value) value.Value {
	if r.Kind == ComponentID {
		return definition.WithAt([]string{"id"}, value.Str(r.to))
	}
	at := r.declaredAt()
	return definition.WithAt(at, definition.At(at...).Renamed(r.Name, r.to))
}

func (r *renaming) renameSaved() {
	if r.Kind != ComponentID && r.Kind != Field {
		return
	}
	for t := range r.e.scene.Records {
		if t.Component(r.Component) != nil || t.Removes(r.Component) {
			r.e.change(t, r.renameIn)
		}
	}
}

func (r *renaming) renameIn(t *record.Thing) {
	c := t.Component(r.Component)
	if r.Kind == ComponentID {
		if c != nil {
			c.Type = r.to
		}
		for i, id := range t.Removed {
			if strings.EqualFold(id, r.Name) {
				t.Removed[i] = r.to
			}
		}
		return
	}
	if def := r.e.registry.Get(r.Component); c == nil || def != nil && c.Version != 0 && c.Version != def.Version {
		return // another version's fields are its migrations' business
	}
	for _, m := range c.Fields.Members() {
		if strings.EqualFold(m.Key, r.to) && !strings.EqualFold(r.Name, r.to) && c.Fields.Fold(r.Name).IsSet() {
			r.missed = append(r.missed, diag.Warningf(r.e.placeOf(r.e.holder(t), r.Component),
				"it had kept %s for an unknown field %s; the value of %s takes its place", m.Value, m.Key, r.Name))
			c.Fields = c.Fields.Without(m.Key)
		}
	}
	for _, key := range c.Fields.Keys() {
		if strings.EqualFold(key, r.Name) {
			c.Fields = c.Fields.Renamed(key, r.to)
		}
	}
}

func (r *renaming) changeFor(holder *record.Thing) flow.Change {
	return func(m flow.Mention) string {
		switch {
		case isCode(m):
			source, lines := r.inCode(m, holder)
			for _, line := range lines {
				at := r.e.placeOfSite(site{mention: mention{place: m.Place}, holder: holder})
				at.ScriptLine = line
				r.missed = append(r.missed, diag.Warningf(at, "this may still use %s, which is now %s", r.Name, r.to))
			}
			return source
		case m.Role == flow.RoleRef && r.Kind == ComponentID:
			return renameType(m.Text, r.Name, r.to)
		case m.Role == memberKinds[r.Kind].role && strings.EqualFold(m.Text, r.Name) &&
			(r.Kind == ComponentID || strings.EqualFold(m.Component, r.Component) && strings.EqualFold(m.Member, r.owner())):
			return r.to
		}
		return m.Text
	}
}

// selectorWords finds quoted text, which it must skip, and the words that start a selector's steps.
var selectorWords = regexp.MustCompile(`'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|\[[^'"\]]*\]?|[#.@][\pL\pN\pM_:-]*|[\pL\pN\pM_-]+`)

// renameType renames a component in a selector, such as "Poison#hero".
func renameType(selector, from, to string) string {
	if s, err := ref.Parse(selector); err != nil || !hasStep(s, func(step *ref.Step) bool { return strings.EqualFold(step.Type, from) }) {
		return selector
	}
	return selectorWords.ReplaceAllStringFunc(selector, func(word string) string {
		switch {
		case !strings.EqualFold(word, from):
			return word
		case word[0] != from[0]:
			return strings.ToUpper(to[:1]) + to[1:]
		}
		return to
	})
}

func (e *Editor) renameVariableUses(from, to string) {
	r := renaming{e: e, Member: Member{Kind: variable, Name: from}, to: to}
	e.setDefinitions(e.rewriteAll(containing(from), r.changeFor))
	e.warnings = append(e.warnings, r.missed...)
}

// Users lists the Things, blueprints, flows and other components that use a component.
func (e *Editor) Users(component string) (list []Use) {
	e.followBlueprints()
	add := func(holder *record.Thing, at diag.Place) {
		at.Offset = 0
		use := Use{Place: e.placeOfSite(site{mention: mention{place: at}, holder: holder}), Text: component}
		if len(list) == 0 || list[len(list)-1] != use {
			list = append(list, use)
		}
	}
	probe := renaming{e: e, Member: Member{Component: component, Name: component}, to: component + "2"}
	watch := func(holder *record.Thing) flow.Change {
		rename := probe.changeFor(holder)
		return func(m flow.Mention) string {
			if rename(m) != m.Text {
				add(holder, m.Place)
			}
			return m.Text
		}
	}
	likely := containing(component)
	for t := range e.scene.Records {
		if t.Component(component) != nil {
			add(t, diag.Place{})
		}
		if holdsText(t, likely) {
			e.mapMentions(*t, watch(t))
		}
	}
	for _, c := range e.ProjectComponents() {
		if !strings.EqualFold(c.ID, component) {
			flow.RewriteDefinition(e.registry, c.Record, watch(nil))
		}
	}
	return list
}
