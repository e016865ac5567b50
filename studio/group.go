package studio

import (
	"slices"
	"strings"
	"unicode/utf8"

	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
)

// group is one kind of member that a component has.
type group struct {
	key          string // in the record; "" for the hooks, which stand at its top
	title, noun  string
	icon         string
	ink          theme.Ink
	about        string
	example      string            // of a name; "" if the author does not choose names freely
	kind         record.RenameKind // for renaming
	list         string            // the key of its parameters or payload, if it has any
	listKind     record.RenameKind
	body, ifUsed bool // it has a body; the group is listed only while it has members
}

var (
	fields = &group{key: "fields", title: "Fields", noun: "field", icon: "variable", ink: theme.Green, example: "rate", kind: record.RenameField,
		about: "Fields are the values on the component's card. Each Thing has its own, and code reads them as self.name."}
	events = &group{key: "events", title: "Events", noun: "event", icon: "event", ink: theme.Red, example: "cured", kind: record.RenameEvent,
		list: "payload", listKind: record.RenamePayload,
		about: "Events tell flows and other components that something happened. An Emit step sends one."}
	actions = &group{key: "actions", title: "Actions", noun: "action", icon: "action", ink: theme.Sky, example: "cure", kind: record.RenameAction,
		list: "params", listKind: record.RenameActionParam, body: true,
		about: "Actions are what flows, keyframes and other components can have this one do."}
	conditions = &group{key: "conditions", title: "Conditions", noun: "condition", icon: "condition", ink: theme.Yellow, example: "active",
		kind: record.RenameCondition, list: "params", listKind: record.RenameConditionParam, body: true,
		about: "Conditions are questions that the component answers with true or false."}
	hooks = &group{title: "Hooks", noun: "hook", icon: "loop", ink: theme.Violet, body: true,
		about: "Hooks run by themselves: every tick, or as play starts and ends."}
	handlers = &group{key: "handlers", title: "Handlers", noun: "handler", icon: "bell", ink: theme.Orange, body: true,
		about: "A handler runs when another component of the same Thing emits an event, or when one is sent to all."}
	migrations = &group{key: "migrate", title: "Migrations", noun: "migration", icon: "history", ink: theme.Teal, body: true,
		about: "A migration takes the fields that an older version saved to the next version. Renaming a field here needs none."}
	graphs = &group{key: "graphs", title: "Graphs", noun: "graph", icon: "flow", ink: theme.Pink, ifUsed: true,
		about: "The graphs that this component's bodies run."}

	groups = []*group{fields, hooks, actions, conditions, events, handlers, migrations, graphs}
)

// hookList is in the order that menus offer them.
var hookList = []struct{ name, title, about string }{
	{"onTick", "Every tick", "Runs sixty times a second. Multiply by “seconds per tick” (dt in a script) for so much a second."},
	{"onPlayStart", "When play starts", "Runs once, after every Thing is there; for a spawned Thing, at once."},
	{"onPlayEnd", "When play ends", "Runs once, as the game stops."},
	{"onAttach", "When attached", "Runs in play as the component joins a Thing, before its fields are worked out."},
	{"onDetach", "When detached", "Runs in play as the component leaves a Thing."},
}

// names lists the group's members in a record.
func (g *group) names(record value.Value) (names []string) {
	if g != hooks {
		return record.Fold(g.key).Keys()
	}
	for _, hook := range hookList {
		if !record.Fold(hook.name).IsNil() {
			names = append(names, hook.name)
		}
	}
	return names
}

// member names a page: the component itself with no group, and a group with no name.
type member struct {
	group *group
	name  string
	index int // in its group, to find it again after an undo renames it
}

// memberNamed reads a name as diag.Place has it.
func memberNamed(name string) member {
	key, rest, dotted := strings.Cut(name, ".")
	if i := slices.IndexFunc(groups, func(g *group) bool { return g.key == key }); i >= 0 && key != "" {
		return member{group: groups[i], name: rest}
	}
	for _, hook := range hookList {
		if hook.name == name {
			return member{group: hooks, name: name}
		}
	}
	if name == "" || name == "requires" || dotted {
		return member{}
	}
	return member{group: fields, name: name}
}

func (m member) is(other member) bool { return m.group == other.group && m.name == other.name }

func (m member) path() []string {
	if m.group == hooks {
		return []string{m.name}
	}
	return []string{m.group.key, m.name}
}

// String returns the member's name as diag.Place has it.
func (m member) String() string {
	if m.name == "" {
		return ""
	}
	return strings.Join(m.path(), ".")
}

// title returns what the member is called in the outline, and a detail to follow it.
func (m member) title(record value.Value) (title, detail string) {
	written := record.At(m.path()...)
	switch m.group {
	case fields:
		return m.name, string(typeOf(written))
	case migrations:
		return "From version " + m.name, ""
	case hooks:
		for _, hook := range hookList {
			if hook.name == m.name {
				return hook.title, ""
			}
		}
	}
	if names := written.Fold(m.group.list).Keys(); len(names) > 0 {
		detail = "(" + strings.Join(names, ", ") + ")"
	}
	return m.name, detail
}

// capital returns text with its first letter in upper case.
func capital(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}
