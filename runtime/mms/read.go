package mms

import (
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// The keys under which a document holds what only MMS can say.
const (
	// KeyKept lists, in a Thing, component, clip or keyframe, the statements that mean nothing here.
	KeyKept = "kept"
	// KeySource is, in a component that means nothing here, its whole text. In a Thing it is a record
	// of what has no place in a flat scene: suffixes of numbers, and the third dimension.
	KeySource = record.KeySource
)

func dataFields(names string) (specs field.Specs) {
	for name := range strings.FieldsSeq(names) {
		specs = append(specs, field.New(name, field.TypeData, ""))
	}
	return specs
}

var (
	sharedFields = append(dataFields("components flow comments"), field.List("removed", nil, ""))
	thingFields  = slices.Concat(record.Properties(), dataFields("guid blueprint overrides children"), sharedFields)
	sceneFields  = slices.Concat(field.Specs{versionField, field.Record("settings", "", record.Settings()...), field.List("include", nil, "")},
		dataFields("name variables projectComponents blueprints renames objects "+KeyJSONComments), sharedFields)
	versionField    = field.Integer("version", 1, "")
	componentFields = field.Specs{versionField, field.Boolean("enabled", true, "")}
)

// Header returns the part of the document that says which Definitions there are:
// its version, include and projectComponents.
func (t *Tree) Header() value.Value {
	header := t.root
	header.parts = nil
	for i := range t.root.parts {
		if s := &t.root.parts[i]; s.kind == kindAssign || s.kind == kindCall || s.kind == kindDeclared && (s.name == "include" || s.name == "define") {
			header.parts = append(header.parts, *s)
		}
	}
	return (&reader{Tree: t}).thing(&header, nil, 0)
}

// Document returns what the scene's JSON file would hold, and warnings about the text.
// What means nothing to the registry is kept as it was written.
func (t *Tree) Document(registry *world.Registry) (value.Value, []diag.Diagnostic, error) {
	r := &reader{Tree: t, registry: registry, problems: slices.Clone(t.warnings), known: map[string]*world.Definition{}}
	doc := r.thing(&t.root, nil, 0)
	if r.err == nil && t.nesting > value.MaxDepth/2 { // JSON also counts what is around a value, and must be able to hold it
		if _, err := value.Parse(doc.JSON()); err != nil {
			r.tooDeep(&t.root)
		}
	}
	return doc, r.problems, r.err
}

type reader struct {
	*Tree
	registry *world.Registry
	known    map[string]*world.Definition // by each spelling met so far
	problems []diag.Diagnostic
	err      error
	carried  []comment // of a let, on their way to the next item
	members  slab[value.Member]
	items    slab[value.Value]
}

// bag is a record that is being read from a node's statements.
type bag struct {
	specs   field.Specs
	anchor  string
	members []value.Member
	kept    []value.Value
}

// draft is a Thing, or the scene, that is being read.
type draft struct {
	bag
	depth                           int
	components, children, overrides []value.Value
	include, defined, blueprints    []value.Value
	clips                           map[*world.Definition]*clipList
	ordinals
	comments []comment
	source   []value.Member
}

// ordinals gives each component of a Thing an anchor of its own.
type ordinals struct {
	firstType string
	seen      map[string]int
}

func (o *ordinals) anchorFor(id string) string {
	if isCapital(id) { // so that it holds when a kept component comes back to life
		id = strings.ToLower(id[:1]) + id[1:]
	}
	if o.firstType == "" {
		o.firstType = id
		return id
	}
	if o.seen == nil {
		o.seen = map[string]int{o.firstType: 1}
	}
	if o.seen[id]++; o.seen[id] > 1 {
		return id + "#" + strconv.Itoa(o.seen[id])
	}
	return id
}

func (r *reader) pos(s *statement) int { return r.first + int(s.start) }

func (r *reader) warn(pos int, format string, args ...any) {
	r.problems = append(r.problems, diag.Warningf(diag.Place{Offset: pos}, format, args...))
}

func (r *reader) tooDeep(s *statement) {
	r.err = diag.Errorf(diag.Place{Offset: r.pos(s)}, "this passes the limit of nesting %d deep", record.MaxDepth)
}

// thing reads a T, or at depth 0 the scene. Lead is the let, blueprint or override that brings it.
func (r *reader) thing(node, lead *statement, depth int) value.Value {
	if depth > record.MaxDepth {
		r.tooDeep(node)
		return value.Record()
	}
	d := draft{bag: bag{specs: thingFields, members: r.members.take(min(len(node.parts)+1, 16))}, depth: depth}
	r.reserve(&d, node)
	if depth == 0 {
		d.specs = sceneFields
	} else if id, ok := r.handles.minted[node.start]; ok {
		d.set("guid", value.Str(id.String()), 0)
	}
	r.comments(&d, lead, "")
	r.comments(&d, node, "")
	for i := range node.parts {
		r.item(&d, &node.parts[i])
	}
	r.comments(&d, nil, endAnchor)
	return r.finish(&d).WithPos(r.pos(node))
}

// reserve makes space for the children and components that a node holds.
func (r *reader) reserve(d *draft, node *statement) {
	children, components := 0, 0
	for i := range node.parts {
		if s := &node.parts[i]; s.kind == kindNode && s.name == "T" {
			children++
		} else if s.kind == kindNode {
			components++
		}
	}
	d.children, d.components = r.items.take(children), r.items.take(components)
}

// nodeOf returns the node that a statement places, or nil.
func nodeOf(s *statement) *statement {
	switch {
	case s.kind == kindNode:
		return s
	case s.kind == kindMention || s.kind == kindLet && !s.rare.binding.placed:
		return s.rare.binding.node
	}
	return nil
}

func (r *reader) item(d *draft, s *statement) {
	node := nodeOf(s)
	switch {
	case node != nil:
		if s == node {
			s = nil
		}
		if isThing(node.name) && !node.opaque {
			d.children = append(d.children, r.thing(node, s, d.depth+1))
		} else {
			r.component(d, node, s)
		}
	case s.kind == kindDeclared && r.declared(d, s):
	case d.depth > 0 && r.transform(d, s):
	default:
		r.member(d, &d.bag, s)
	}
}

func (r *reader) declared(d *draft, s *statement) bool {
	switch top := d.depth == 0; {
	case s.opaque:
		return false
	case s.name == "component":
		d.components = append(d.components, r.anchored(d, s, d.anchorFor(s.value.Get("type").Str())))
	case s.name == "include" && top:
		d.include = append(d.include, r.anchored(d, s, join("include", s.value.Str())))
	case s.name == "define" && top:
		d.defined = append(d.defined, r.anchored(d, s, join("define", s.value.Get("id").Str())))
	case s.name == "blueprint" && top && !s.parts[0].opaque:
		object := r.thing(&s.parts[0], s, 1)
		d.blueprints = append(d.blueprints, value.Record(value.M("id", bare(s.value)), value.M("object", object)).WithPos(r.pos(s)))
	case s.name == "override" && !top && !s.parts[0].opaque:
		set := r.thing(&s.parts[0], s, d.depth+1).Without("part")
		d.overrides = append(d.overrides, value.Record(append([]value.Member{value.M("part", bare(s.value))}, set.Members()...)...).WithPos(r.pos(s)))
	default:
		return false
	}
	return true
}

// resolve finds the field that a name means, in any letter case and with or without underscores.
func resolve(specs field.Specs, name string) *field.Spec {
	if spec := specs.Get(name); spec != nil || !strings.Contains(name, "_") {
		return spec
	}
	return specs.Get(strings.ReplaceAll(name, "_", ""))
}

// setting returns the member that an assignment or a call sets, or false if it sets none.
func setting(specs field.Specs, s *statement) (key string, v value.Value, ok bool) {
	spec := resolve(specs, s.name)
	switch {
	case s.opaque || s.kind != kindAssign && s.kind != kindCall:
		return "", v, false
	case s.kind == kindAssign && (s.exact || spec == nil):
		return s.name, s.value, true
	case s.kind == kindAssign:
		return spec.Name, s.value, true
	case spec == nil:
		return chosen(specs, s)
	}
	switch v = s.value.Item(0); {
	case s.value.Len() == 0:
		return spec.Name, value.Bool(true), spec.Type == field.TypeBoolean
	case s.value.Len() > 1 || spec.Type == field.TypeList && v.Kind() != value.KindList:
		return spec.Name, s.value.WithPos(v.Pos()), spec.Type == field.TypeList || spec.Type == field.TypeVector || spec.Type == field.TypeColor
	case option(spec, v.Str()) != "":
		v = value.Str(option(spec, v.Str())).WithPos(v.Pos())
	}
	return spec.Name, v, true
}

// chosen reads a call such as looping() that names an enum's option.
func chosen(specs field.Specs, s *statement) (string, value.Value, bool) {
	for _, spec := range specs {
		if found := option(spec, s.name); found != "" && s.value.Len() == 0 {
			return spec.Name, value.Str(found), true
		}
	}
	return "", value.Value{}, false
}

func option(spec *field.Spec, word string) string {
	if spec.Type != field.TypeEnum {
		return ""
	}
	if slices.Contains(spec.Options, word) {
		return word
	}
	for _, candidate := range spec.Options {
		if strings.EqualFold(candidate, strings.ReplaceAll(word, "_", "")) {
			return candidate
		}
	}
	return ""
}

// member reads a statement of a Thing, a component or a part of one: it sets a member, or it is kept.
func (r *reader) member(d *draft, b *bag, s *statement) {
	if key, v, ok := setting(b.specs, s); ok {
		if s.rare != nil || s.units || r.carried != nil {
			r.comments(d, s, join(b.anchor, key))
			v = d.withoutUnits(v, join(b.anchor, key))
		}
		b.set(key, v, r.pos(s))
		return
	}
	node := nodeOf(s)
	switch {
	case s.kind == kindEnd:
		r.comments(d, s, join(b.anchor, endAnchor))
	case s.kind == kindLet && node == nil && (!s.opaque || s.rare.binding.used):
		r.carried = append(r.carried, commentsOf(s)...)
	default:
		anchor := join(b.anchor, KeyKept+"."+strconv.Itoa(len(b.kept)))
		if node == nil || node == s {
			node, s = s, nil
		}
		b.kept = append(b.kept, value.Str(r.keep(d, node, s, anchor)).WithPos(r.pos(node)))
	}
}

func (b *bag) set(key string, v value.Value, pos int) {
	if v.Pos() == 0 {
		v = v.WithPos(pos)
	}
	b.members = append(b.members, value.Member{Key: key, Value: v, Pos: pos})
}

// anchored returns a statement's value, having noted its comments and suffixes.
func (r *reader) anchored(d *draft, s *statement, anchor string) value.Value {
	if r.comments(d, s, anchor); s.units {
		return d.withoutUnits(s.value, anchor)
	}
	return s.value
}

func commentsOf(s *statement) []comment {
	if s == nil || s.rare == nil {
		return nil
	}
	return s.rare.comments
}

// comments files a statement's comments, and those carried to it, under its anchor.
func (r *reader) comments(d *draft, s *statement, anchor string) {
	for _, c := range r.carried {
		d.comments = append(d.comments, comment{text: c.text, at: anchor})
	}
	r.carried = nil
	for _, c := range commentsOf(s) {
		if s.kind != kindAssign && (s.kind != kindDeclared || s.parts != nil) {
			c.at, c.after = "", c.after && c.start >= int(s.end) && s.kind != kindEnd
		}
		c.at = join(anchor, c.at)
		d.comments = append(d.comments, c)
	}
}

// settled returns the bag's members, of which the last of each name counts.
func (r *reader) settled(b *bag) []value.Member {
	if value.Repeated(b.members) == nil {
		return b.members
	}
	var members []value.Member
	index := map[string]int{}
	for _, m := range b.members {
		if i, ok := index[m.Key]; ok {
			r.warn(m.Pos, "duplicate key %s: it is set twice, and this is the one that counts", value.Str(m.Key))
			members[i] = m
		} else {
			index[m.Key], members = len(members), append(members, m)
		}
	}
	return members
}

// withList adds a list at an index, or adds its items to the one that was assigned under the same key.
func withList(members []value.Member, at int, key string, items []value.Value) []value.Member {
	if len(items) == 0 {
		return members
	}
	i := slices.IndexFunc(members, func(m value.Member) bool { return m.Key == key })
	if i < 0 {
		return slices.Insert(members, at, value.M(key, value.List(items...)))
	}
	if assigned := members[i].Value; assigned.Kind() != value.KindList {
		members[i].Value = value.List(assigned)
	}
	members[i].Value = members[i].Value.Append(items...)
	return members
}

func (r *reader) finish(d *draft) value.Value {
	for _, list := range d.clips {
		d.components[list.index] = list.component()
	}
	members := r.settled(&d.bag)
	known := 0 // what the file says in its own words goes before any stray key that is spelled alike
	for known < len(members) && exactly(d.specs, members[known].Key) {
		known++
	}
	if d.depth == 0 {
		members = withList(members, known, "objects", d.children)
		members = withList(members, known, "blueprints", d.blueprints)
		members = withList(members, known, "projectComponents", d.defined)
		members = withList(members, known, "include", d.include)
	} else {
		members = withList(members, known, "children", d.children)
		members = withList(members, known, "overrides", d.overrides)
	}
	members = withList(members, known, "components", d.components)
	if d.comments != nil {
		if assigned, ok := commentsIn(value.Record(members...).Get("comments")); ok {
			d.comments, members = append(assigned, d.comments...), value.Record(members...).Without("comments").Members()
		}
		members = withList(members, min(known, len(members)), "comments", commentsValue(d.comments).Items())
	}
	members = withList(members, len(members), KeyKept, d.kept)
	return d.withSource(value.Record(members...))
}

func exactly(specs field.Specs, key string) bool {
	spec := specs.Get(key)
	return spec != nil && spec.Name == key
}
