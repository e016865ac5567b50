package importers

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"diorama/internal/project"
	"diorama/runtime/builtin"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// property is a custom value of an object, as a field would hold it.
type property struct {
	name    string
	kind    field.Type
	isList  bool
	options []string
	about   string
	value   value.Value // absent if it is only declared
}

// overlaid returns properties in which the last of each name stands in the place of the first.
func overlaid(lists ...[]property) (all []property) {
	index := map[string]int{}
	for _, p := range slices.Concat(lists...) {
		if i, again := index[p.name]; again {
			all[i] = p
		} else {
			index[p.name], all = len(all), append(all, p)
		}
	}
	return all
}

// classes makes a project component for each class of object that has properties.
type classes struct {
	registry *world.Registry
	list     []*class
	byName   map[string]*class
	ids      names
	shared   names // the components of the files that the scene includes
}

type class struct {
	id, label string
	fields    []*declared
	byName    map[string][]*declared
	names     names
}

type declared struct {
	property
	id string
}

func newClasses(into *record.Scene) *classes {
	c := &classes{registry: builtin.NewRegistry(), byName: map[string]*class{}, ids: names{}, shared: names{}}
	for _, file := range into.Included {
		for _, def := range file.Scene.Definitions {
			c.shared.claim(def.Get("id").Str())
		}
	}
	return c
}

// names hands out names that differ in more than letter case. It counts the uses of each.
type names map[string]int

func (taken names) claim(name string) string {
	for base := name; taken[strings.ToLower(name)] > 0; {
		taken[strings.ToLower(base)]++
		name = base + strconv.Itoa(taken[strings.ToLower(base)])
	}
	taken[strings.ToLower(name)] = 1
	return name
}

// identifier makes a valid name of any text: "Hit Points" gives hitPoints.
func identifier(text, fallback string) string {
	if field.CheckName(text) == nil {
		return text
	}
	text = strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, norm.NFD.String(text))
	var name string
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		if name == "" && unicode.IsLetter(rune(word[0])) {
			name = strings.ToLower(word[:1]) + word[1:]
		} else {
			name = cmp.Or(name, fallback) + strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return cmp.Or(name, fallback)
}

// component returns the component of a class with some properties set, or absent if there are none.
func (c *classes) component(className string, properties []property) value.Value {
	if len(properties) == 0 {
		return value.Value{}
	}
	k := c.byName[className]
	if k == nil {
		id := identifier(className, "class")
		_, err := world.Declare(world.Definition{ID: id})
		if err != nil || c.registry.Get(id) != nil || c.shared[strings.ToLower(id)] > 0 {
			id += "Data"
		}
		k = &class{id: c.ids.claim(id), label: className, byName: map[string][]*declared{}, names: names{}}
		c.byName[className], c.list = k, append(c.list, k)
	}
	var fields []value.Member
	for _, p := range overlaid(properties) {
		fields = append(fields, value.M(k.field(p), p.value))
	}
	return component(k.id, fields...)
}

// field returns the id of the field for a property. One name with two types gets two fields.
func (k *class) field(p property) string {
	wider := map[field.Type]field.Type{field.TypeInteger: field.TypeNumber, field.TypeString: field.TypeText}
	for _, f := range k.byName[p.name] {
		if f.isList == p.isList && wider[f.kind] == p.kind {
			f.kind = p.kind
		}
		if f.isList == p.isList && f.kind.IsPath() && p.kind.IsPath() {
			f.takePath(p)
			return f.id
		}
		if f.isList == p.isList && (f.kind == p.kind || f.kind == wider[p.kind]) {
			return f.id
		}
	}
	f := &declared{p, k.names.claim(identifier(p.name, "field"))}
	k.fields, k.byName[p.name] = append(k.fields, f), append(k.byName[p.name], f)
	return f.id
}

// takePath keeps a field one of images, or of sounds, for as long as all that it names are.
func (f *declared) takePath(p property) {
	switch blank := func(v value.Value) bool { return v.Str() == "" && v.Len() == 0 }; {
	case blank(f.value):
		f.kind, f.value = p.kind, p.value
	case !blank(p.value) && p.kind != f.kind:
		f.kind = field.TypeFile
	}
}

func (c *classes) definitions() value.Value {
	var list []value.Value
	for _, k := range c.list {
		var fields []value.Member
		for _, f := range k.fields {
			spec := recordOf(value.M("type", value.Str(string(f.kind))), setList("options", value.Strings(f.options).Items()))
			if f.isList {
				spec = value.Record(value.M("type", value.Str(string(field.TypeList))), value.M("of", spec))
			}
			fields = append(fields, value.M(f.id, recordOf(slices.Concat(spec.Members(),
				[]value.Member{set("label", value.Str(f.name), value.Str(f.id)), set("description", value.Str(f.about), value.Str(""))})...)))
		}
		list = append(list, recordOf(value.M("id", value.Str(k.id)), set("label", value.Str(k.label), value.Str(k.id)),
			value.M("category", value.Str("Imported")), value.M("fields", value.Record(fields...))))
	}
	return value.List(list...)
}

func textKind(text string) field.Type {
	if strings.Contains(text, "\n") {
		return field.TypeText
	}
	return field.TypeString
}

// fileKind returns the type of a field that names a file.
func fileKind(name string) field.Type {
	switch extension := path.Ext(name); {
	case hasWord(extension, project.Endings(project.Image)...):
		return field.TypeImage
	case hasWord(extension, project.Endings(project.Sound)...):
		return field.TypeSound
	}
	return field.TypeFile
}
