package edit

import "diorama/runtime/diag"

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
)

// RenameMember renames a component or a member of it, and with it the saved values, Steps, flows, keyframes and
// plain uses in scripts, as one step. It returns the places that it could not update, which are warnings too.
func (e *Editor) RenameMember(m Member, name string) (missed []diag.Diagnostic, err error) {
	return nil, errPlaying
}

// Users lists the Things, blueprints, flows and other components that use a component.
func (e *Editor) Users(component string) (list []Use) { return nil }
