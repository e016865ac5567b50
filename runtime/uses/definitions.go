package uses

import (
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Definitions is Definition for each of a list. The result is a new slice only if one changed.
func (w Walk) Definitions(definitions []value.Value) (_ []value.Value, changed bool) {
	return mapSlice(definitions, func(old value.Value) (value.Value, bool) {
		definition := w.Definition(old)
		return definition, !definition.Same(old)
	})
}

// Definition walks a project component's record: its requirements, defaults, bodies, graphs and
// handlers' events, and the names that it declares.
func (w Walk) Definition(definition value.Value) value.Value {
	id := definition.Fold("id").Str()
	def := w.Registry.Get(id)
	if def == nil || !def.IsProject() { // it is broken, and its code still counts
		def = &world.Definition{ID: id, Record: definition}
	}
	k := w.start(diag.Place{File: def.Origin, Component: id, Member: "requires"})
	k.site.Component = id
	definition = mapAt(definition, func(ids value.Value) value.Value { return ids.MapLeaves(k.componentID) }, "requires")
	definition = k.bodies(definition, def)
	k.at.Member = "fields"
	definition = mapAt(definition, func(specs value.Value) value.Value {
		return k.specs(specs, script.Owner{Kind: record.RenameField, In: id})
	}, "fields")
	definition = k.section(definition, "actions", record.RenameAction, "params", record.RenameActionParam)
	definition = k.section(definition, "conditions", record.RenameCondition, "params", record.RenameConditionParam)
	definition = k.section(definition, "events", record.RenameEvent, "payload", record.RenamePayload)
	definition = mapAt(definition, k.handlers, "handlers")
	k.at.Member = ""
	return mapAt(definition, func(id value.Value) value.Value {
		return k.text(id, record.Mention{Kind: record.RenameComponent, Form: record.Declared})
	}, "id")
}

// section walks the names that a definition's actions, conditions or events declare: their own, and their members'.
func (w *walker) section(definition value.Value, key string, kind record.RenameKind, inner string, innerKind record.RenameKind) value.Value {
	id := w.site.Component
	return mapAt(definition, func(all value.Value) value.Value {
		return mapMembers(all, func(m value.Member) value.Member {
			w.at.Member = key + "." + m.Key
			owner := script.Owner{Kind: innerKind, In: id, Of: m.Key}
			m.Value = mapAt(m.Value, func(specs value.Value) value.Value { return w.specs(specs, owner) }, inner)
			m.Key = w.key(all, m, record.Mention{Kind: kind, In: id, Text: m.Key, Form: record.Declared})
			return m
		})
	}, key)
}

func (w *walker) handlers(all value.Value) value.Value {
	return mapMembers(all, func(m value.Member) value.Member {
		w.at.Member = "handlers." + m.Key
		m.Key = w.event(value.Str(m.Key).WithPos(m.Pos), "").Str()
		return m
	})
}

// specs walks a record that declares the members of an Owner.
func (w *walker) specs(all value.Value, owner script.Owner) value.Value {
	parsed, _ := field.ParseAll(all)
	return w.declarations(all, owner, func(name string) script.Holder {
		h := owner.Holder(nil, name)
		h.Spec = parsed.Get(name)
		return h
	})
}

func (w *walker) declarations(all value.Value, owner script.Owner, holder func(name string) script.Holder) value.Value {
	return mapMembers(all, func(m value.Member) value.Member {
		declared := owner.Mention(m.Key)
		declared.Form = record.Declared
		m.Value, m.Key = w.spec(m.Value, holder(m.Key)), w.key(all, m, declared)
		return m
	})
}

// spec walks one field's default, and the declarations of its items or members.
func (w *walker) spec(written value.Value, h script.Holder) value.Value {
	written = mapAt(written, func(v value.Value) value.Value { return w.value(v, h, whereTyped) }, "default")
	written = mapAt(written, func(item value.Value) value.Value { return w.spec(item, h.Item()) }, "of")
	owner, renamed := h.Members()
	return mapAt(written, func(members value.Value) value.Value {
		if renamed {
			return w.declarations(members, owner, h.Member)
		}
		return mapMembers(members, func(m value.Member) value.Member {
			m.Value = w.spec(m.Value, h.Member(m.Key))
			return m
		})
	}, "fields")
}

// bodies walks the scripts, the Steps and the graphs.
func (w *walker) bodies(definition value.Value, def *world.Definition) value.Value {
	defer func() { w.site.Owners = nil }()
	scope := flow.Scope{Registry: w.Registry, Definition: def}
	runners := map[string][]script.Owner{} // by the graph's name in lower case
	for path, body := range flow.Bodies(definition) {
		scope.Member = strings.Join(path, ".")
		w.at.Member, w.site.Owners = scope.Member, ownersOfBody(def.ID, path)
		if kind, source := flow.Body(body); kind == "graph" {
			name := strings.ToLower(source.Str())
			runners[name] = append(runners[name], w.site.Owners...)
		} else {
			definition = mapAt(definition, func(body value.Value) value.Value { return w.body(body, kind, scope) }, path...)
		}
	}
	return mapAt(definition, func(graphs value.Value) value.Value {
		return mapMembers(graphs, func(m value.Member) value.Member {
			scope.Member = "graphs." + m.Key
			w.at.Member, w.site.Owners = scope.Member, runners[strings.ToLower(m.Key)]
			m.Value = w.graph(m.Value, scope)
			return m
		})
	}, "graphs")
}

// ownersOfBody returns whose parameters or payload the body at a path sees.
func ownersOfBody(id string, path []string) []script.Owner {
	switch path[0] {
	case "actions":
		return []script.Owner{{Kind: record.RenameActionParam, In: id, Of: path[1]}}
	case "conditions":
		return []script.Owner{{Kind: record.RenameConditionParam, In: id, Of: path[1]}}
	case "handlers":
		return []script.Owner{script.PayloadOf(path[1])}
	}
	return nil
}

func (w *walker) body(body value.Value, kind string, scope flow.Scope) value.Value {
	key, walk := "body", w.script
	if kind == "steps" {
		key, walk = "steps", func(steps value.Value) value.Value { return w.steps(steps, scope) }
	}
	if body.Kind() == value.KindRecord {
		return mapAt(body, walk, key)
	}
	return walk(body)
}
