package edit

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/value"
)

// mapLiterals passes through change the literals in code that name a Thing or a blueprint, each with the type that it is read as.
func (e *Editor) mapLiterals(source string, change func(text string, as field.Type) string) string {
	if !strings.ContainsAny(source, "'\"`") {
		return source
	}
	return script.RewriteLiterals(source, func(call, text string) string { return change(text, e.literalType(call)) })
}

// literalType returns the type of the literal that is given to a function, or for a parameter as in "team.isEnemy.other".
func (e *Editor) literalType(call string) field.Type {
	switch call {
	case "find":
		return field.TypeRef
	case "findAll", "closest", "getObjects":
		return field.TypeSelector
	case "spawn":
		return field.TypeBlueprint
	}
	names := strings.Split(call, ".")
	if def := e.registry.Get(names[0]); def != nil && len(names) == 3 {
		for _, action := range slices.Concat(def.Actions, def.Conditions) {
			if spec := action.Params.Get(names[2]); spec != nil && strings.EqualFold(action.Name, names[1]) {
				return spec.Type
			}
		}
	}
	return field.TypeData
}

// inCode renames the plain uses in a script or an expression, and lists the lines that may hold others.
func (r *renaming) inCode(m flow.Mention, holder *record.Thing) (source string, missed []int) {
	rename := script.Rename{Component: r.Component, Kind: memberKinds[r.Kind].inScripts, Old: r.Name, New: r.to, Member: r.Of}
	rename.Inside = r.owner() != "" && r.isInside(m, holder)
	source, missed = rename.Apply(m.Text, m.Place.Component)
	if r.Kind == ComponentID {
		source = r.e.mapLiterals(source, func(text string, as field.Type) string {
			if as.Port() == field.TypeRef || as == field.TypeSelector {
				return renameType(text, r.Name, r.to)
			}
			return text
		})
	}
	return source, missed
}

// isInside reports whether code sees the member as params.name or event.name.
func (r *renaming) isInside(m flow.Mention, holder *record.Thing) bool {
	if holder != nil {
		return m.Place.Member == "flow" && r.Kind == PayloadMember && r.follows(holder.Flow, m.Place.Node)
	}
	i := r.e.definitionIndex(m.Place.Component)
	if i < 0 {
		return false
	}
	definition, isOwn := r.e.scene.Definitions[i], strings.EqualFold(m.Place.Component, r.Component)
	var bodies [][]string
	switch {
	case r.Kind == PayloadMember && isOwn:
		bodies = [][]string{{"handlers", r.Component + "." + r.Of}, {"handlers", r.Of}}
	case r.Kind == PayloadMember:
		bodies = [][]string{{"handlers", r.Component + "." + r.Of}}
	case isOwn:
		bodies = [][]string{{memberKinds[r.Kind].section, r.Of}}
	}
	return slices.ContainsFunc(bodies, func(at []string) bool {
		return strings.EqualFold(m.Place.Member, strings.Join(at, ".")) || m.Place.Member == "graphs."+definition.At(at...).Fold("graph").Str()
	})
}

// follows reports whether a node of a flow is wired, however indirectly, to one for the event whose member is renamed.
func (r *renaming) follows(graph value.Value, node string) bool {
	reached := map[string]bool{}
	for _, n := range graph.Fold("nodes").Items() {
		reached[n.Fold("id").Str()] = strings.EqualFold(n.Fold("event").Str(), r.Component+"."+r.Of) && n.Fold("kind").Str() == "event"
	}
	nodeAt := func(end value.Value) string {
		if _, isNode := reached[end.Str()]; isNode || !strings.Contains(end.Str(), ".") {
			return end.Str()
		}
		return end.Str()[:strings.LastIndex(end.Str(), ".")]
	}
	for spreading := true; spreading; {
		spreading = false
		for _, wire := range graph.Fold("wires").Items() {
			from, to := nodeAt(wire.Fold("from")), nodeAt(wire.Fold("to"))
			feeds := reached[to] && strings.HasSuffix(wire.Fold("from").Str(), ".value") // a value node runs for what it feeds
			if reached[from] != reached[to] && (reached[from] || feeds) {
				reached[from], reached[to], spreading = true, true, true
			}
		}
	}
	return reached[node]
}
