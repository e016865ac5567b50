package importers

import (
	"cmp"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// properties reads the custom properties of anything in a file.
func (m *tiled) properties(owner value.Value, file string) (list []property) {
	for _, p := range owner.Get("properties").Items() {
		list = append(list, m.property(p, file))
	}
	for _, old := range owner.Get("properties").Members() { // before Tiled 1.2, a record by name
		list = append(list, m.property(recordOf(value.M("name", value.Str(old.Key)), value.M("value", old.Value),
			value.M("type", owner.Get("propertytypes").Get(old.Key))), file))
	}
	return list
}

func (m *tiled) property(v value.Value, file string) property {
	p, given := property{name: v.Get("name").Str()}, v.Get("value")
	switch kind := strings.ToLower(strings.TrimSpace(v.Get("type").Str())); kind {
	case "int":
		p.kind, p.value = field.TypeInteger, value.Num(numberOf(given, 0))
	case "float":
		p.kind, p.value = field.TypeNumber, value.Num(numberOf(given, 0))
	case "bool":
		p.kind, p.value = field.TypeBoolean, value.Bool(flag(v, "value", false))
	case "color":
		p.kind, p.value = field.TypeColor, colorValue(colorOf(given, transparent))
	case "file":
		p.kind, p.value = fileKind(given.Str()), literal(beside(file, given.Str()))
	case "object":
		if p.kind, p.value = field.TypeRef, value.Null(); numberOf(given, 0) != 0 {
			p.value = refTo(m.objectKey(given))
		}
	case "class":
		p.kind, p.value = field.TypeData, m.members(v, file)
	case "list":
		m.list(&p, given, file)
	default:
		if kind != "" && kind != "string" {
			m.warn(file, "the property %q is of the unknown type %q, so its value is taken as it stands", p.name, kind)
		}
		if p.kind, p.value = textKind(given.Str()), literal(given.Str()); given.Kind() != value.KindString {
			p.kind, p.value = field.TypeData, scalar(given)
		} else if options := m.types.options(v.Get("propertytype").Str()); slices.Contains(options, given.Str()) {
			p.kind, p.options = field.TypeEnum, options
		}
	}
	return p
}

// scalar returns data without its place in the file that it came from.
func scalar(v value.Value) value.Value { return v.Or(value.Null()).WithPos(0) }

// plain returns a property's value as data, where "=" needs no escape.
func (p property) plain() value.Value {
	if p.kind == field.TypeData {
		return p.value
	}
	return p.value.MapLeaves(func(leaf value.Value) value.Value {
		if text := leaf.Str(); len(text) > 1 && text[:2] == "==" {
			return value.Str(text[1:])
		}
		return leaf
	})
}

// members reads a property whose type is a class. XML gives its members as properties and JSON as plain data,
// and both leave out those that are at their defaults.
func (m *tiled) members(v value.Value, file string) value.Value {
	class, given := v.Get("propertytype").Str(), v.Get("value")
	if !m.types.byName[class].IsSet() && class != "" {
		m.warn(file, "no Tiled project in or above the map's folder has the class %q, so the members that are at their defaults are left out", class)
	}
	own := slices.Clone(given.Items())
	for _, member := range given.Members() {
		declared := value.Record(value.M("name", value.Str(member.Key)))
		if i := slices.IndexFunc(m.types.members(class), func(d value.Value) bool { return d.Get("name").Str() == member.Key }); i >= 0 {
			declared = m.types.members(class)[i]
		}
		own = append(own, declared.With("value", member.Value))
	}
	var properties []property
	for _, item := range own {
		properties = append(properties, m.property(item, file))
	}
	var members []value.Member
	for _, p := range m.classProperties(class, properties) {
		members = append(members, value.M(p.name, p.plain()))
	}
	return value.Record(members...)
}

// list gives a list whose items are of one type that type. A mixed one is data.
func (m *tiled) list(p *property, given value.Value, file string) {
	var typed, plain []value.Value
	for _, item := range given.Items() {
		inner := m.property(item, file)
		if p.kind = cmp.Or(p.kind, inner.kind); inner.kind != p.kind || inner.isList {
			p.kind = field.TypeData
		}
		typed, plain = append(typed, inner.value), append(plain, inner.plain())
	}
	if p.kind, p.isList, p.value = cmp.Or(p.kind, field.TypeData), true, value.List(typed...); p.kind == field.TypeData {
		p.value = value.List(plain...)
	}
}
