package scene

import (
	"math"

	"diorama/runtime/field"
	"diorama/runtime/mms"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Schema returns a JSON Schema (draft 7) for project files and for scenes that use the registry's components,
// so that text editors can complete and check them. It describes files as Diorama writes them; reading is more lenient.
func Schema(registry *world.Registry) value.Value {
	s := schemaBuilder{named: map[*shape]bool{}}
	s.define("expression", value.Record(value.M("type", value.Str("string")), value.M("pattern", value.Str("^=")), value.M("description", value.Str("JavaScript, computed once when the Thing starts to play."))))
	s.define("component", s.component(registry))
	behaviour := value.Record(value.M("components", arrayOf(pointer("component"))), value.M("removed", arrayOf(typed("string"))), value.M("flow", s.shape(flowShape)),
		value.M("comments", typed("array")), value.M(mms.KeyKept, arrayOf(typed("string"))), value.M(mms.KeySource, typed("object")))
	thing := merged(fieldSchemas(record.Properties(), true), behaviour, value.Record(
		value.M("guid", typed("string").With("format", value.Str("uuid"))), value.M("blueprint", about(typed("string"), "The id of the blueprint that it is an instance of.")),
		value.M("overrides", arrayOf(pointer("override"))), value.M("children", arrayOf(pointer("thing")))))
	s.define("thing", closed(thing))
	s.define("override", closed(thing.With("part", about(anyOf(typed("string"), arrayOf(typed("string"))), "A ref to one of the blueprint's parts.")), "part"))
	top := closed(merged(value.Record(value.M("$schema", typed("string")), value.M("version", typed("integer").With("maximum", value.Int(Version)).With("default", value.Int(Version))),
		value.M("name", typed("string")), value.M("settings", closed(fieldSchemas(record.Settings(), false))), value.M("variables", about(typed("object"), "Names and first values.")),
		value.M("include", about(arrayOf(typed("string")), "Scene files whose project components and blueprints this one can use.")),
		value.M("renames", renamesSchema()),
		value.M("projectComponents", arrayOf(s.shape(definitionShape))),
		value.M("blueprints", arrayOf(closed(value.Record(value.M("id", typed("string")), value.M("object", pointer("thing"))), "id"))), value.M("objects", arrayOf(pointer("thing")))), behaviour))
	top = s.withProject(top)
	return merged(value.Record(value.M("$schema", value.Str("http://json-schema.org/draft-07/schema#")), value.M("title", value.Str("Diorama scene"))), top,
		value.Record(value.M("definitions", value.Record(s.definitions...))))
}

// withProject lets the schema of a scene serve a project file too: a file that has any key which only a
// project has must be a project in all.
func (s *schemaBuilder) withProject(scene value.Value) value.Value {
	own := value.Record(value.M("id", about(typed("string"), "In diorama.json: tells this game's saves from those of all others.")),
		value.M("start", about(typed("string"), "In diorama.json: the scene that the game starts with.")),
		value.M("stored", about(arrayOf(typed("string")), "In diorama.json: the variables that last between runs.")),
		value.M("tables", about(typed("object").With("additionalProperties", typed("string")), "In diorama.json: the CSV, TSV or .xlsx file of each table, by its name in code.")),
		value.M("translations", about(typed("string"), "In diorama.json: the table that has the game's texts in other languages.")))
	all := merged(scene.Get("properties"), own)
	project := value.Record(value.M("$schema", typed("string")))
	for _, key := range projectKeys {
		project = project.With(key, all.Get(key))
	}
	s.define("project", closed(project.With("version", typed("integer").With("maximum", value.Int(ProjectVersion)))))
	dependencies := value.Record()
	for _, key := range own.Keys() {
		dependencies = dependencies.With(key, pointer("project"))
	}
	return scene.With("properties", all).With("dependencies", dependencies)
}

type schemaBuilder struct {
	definitions []value.Member
	named       map[*shape]bool
}

func (s *schemaBuilder) define(name string, schema value.Value) {
	s.definitions = append(s.definitions, value.M(name, schema))
}

func (s *schemaBuilder) component(registry *world.Registry) value.Value {
	var types, cases []value.Value
	for _, def := range registry.List() {
		if def.Always {
			continue
		}
		id := value.Record(value.M("const", value.Str(def.ID)))
		types = append(types, about(id, def.Description))
		cases = append(cases, value.Record(
			value.M("if", withProperties(value.Record(value.M("type", id)))),
			value.M("then", withProperties(value.Record(value.M("fields", closed(fieldSchemas(def.Fields, true))))))))
	}
	known := closed(value.Record(value.M("type", anyOf(types...)), value.M("version", typed("integer")), value.M("enabled", typed("boolean")), value.M("fields", typed("object")),
		value.M(mms.KeyKept, arrayOf(typed("string")))), "type").With("allOf", value.List(cases...))
	return value.Record(value.M("if", value.Record(value.M("required", value.Strings([]string{mms.KeySource})))), value.M("else", known))
}

// shape names each record once, since Steps and fields hold their own kind.
func (s *schemaBuilder) shape(of *shape) value.Value {
	switch {
	case of == nil || of.data:
		return value.Record()
	case of.script:
		return about(anyOf(typed("string"), arrayOf(typed("string"))), "JavaScript, as one text or a list of lines.")
	case of.plain != nil:
		return typeSchema(of.plain, false)
	case of.list:
		return arrayOf(s.shape(of.each))
	case of.each != nil:
		return typed("object").With("additionalProperties", s.shape(of.each))
	}
	if !s.named[of] {
		s.named[of] = true
		members := make([]value.Member, len(of.keys))
		for i, key := range of.keys {
			members[i] = value.M(key, s.shape(of.inner[i]))
		}
		s.define(of.name, withProperties(value.Record(members...)))
	}
	return pointer(of.name)
}

func fieldSchemas(specs field.Specs, expressions bool) value.Value {
	members := make([]value.Member, len(specs))
	for i, spec := range specs {
		members[i] = value.M(spec.Name, about(typeSchema(spec, expressions), spec.Description).With("default", spec.SavedDefault()))
	}
	return value.Record(members...)
}

func typeSchema(spec *field.Spec, expressions bool) value.Value {
	bounded := func(v value.Value, key string, limit float64) value.Value {
		return v.With(key, unless(math.IsInf(limit, 0), value.Num(limit)))
	}
	var forms []value.Value
	switch spec.Type {
	case field.TypeData:
		return value.Record()
	case field.TypeNumber, field.TypeInteger:
		forms = append(forms, bounded(bounded(typed(string(spec.Type)), "minimum", spec.Min), "maximum", spec.Max))
	case field.TypeBoolean:
		forms = append(forms, typed("boolean"))
	case field.TypeEnum:
		forms = append(forms, value.Record(value.M("enum", value.Strings(spec.Options))))
	case field.TypeColor:
		return anyOf(typed("string").With("format", value.Str("color")), bounded(bounded(arrayOf(typed("number")), "minItems", 3), "maxItems", 4))
	case field.TypeRef:
		return anyOf(typed("string"), typed("null"))
	case field.TypeVector:
		coordinate := typeSchema(numberSpec, expressions)
		forms = append(forms, closed(value.Record(value.M("x", coordinate), value.M("y", coordinate))), bounded(bounded(arrayOf(coordinate), "minItems", 2), "maxItems", 2))
	case field.TypeList:
		if forms = append(forms, bounded(typed("array"), "maxItems", spec.Max)); spec.Of != nil {
			forms[0] = forms[0].With("items", typeSchema(spec.Of, expressions))
		}
	case field.TypeRecord:
		if forms = append(forms, typed("object")); len(spec.Fields) > 0 {
			forms[0] = closed(fieldSchemas(spec.Fields, expressions))
		}
	default:
		return typed("string").With("examples", unless(len(spec.Options) == 0, value.Strings(spec.Options)))
	}
	if expressions {
		forms = append(forms, pointer("expression"))
	}
	return anyOf(forms...)
}

func typed(name string) value.Value { return value.Record(value.M("type", value.Str(name))) }

func pointer(name string) value.Value {
	return value.Record(value.M("$ref", value.Str("#/definitions/"+name)))
}

func arrayOf(item value.Value) value.Value { return typed("array").With("items", item) }

func withProperties(properties value.Value) value.Value {
	return value.Record(value.M("properties", properties))
}

func closed(properties value.Value, required ...string) value.Value {
	return typed("object").With("properties", properties).With("additionalProperties", value.Bool(false)).
		With("required", unless(len(required) == 0, value.Strings(required)))
}

func anyOf(forms ...value.Value) value.Value {
	if len(forms) == 1 {
		return forms[0]
	}
	return value.Record(value.M("anyOf", value.List(forms...)))
}

func about(schema value.Value, description string) value.Value {
	return schema.With("description", unless(description == "", value.Str(description)))
}

func merged(records ...value.Value) value.Value {
	var members []value.Member
	for _, r := range records {
		members = append(members, r.Members()...)
	}
	return value.Record(members...)
}
