package importers

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

// element is an XML element that is being turned into the record that Tiled's JSON has for it.
type element struct {
	name    string
	members []value.Member
	lists   []namedList
	text    strings.Builder
}

type namedList struct {
	key   string
	items []value.Value
}

// parseXML reads a map, tile set or template. Attributes stay text.
func parseXML(name, text string) (value.Value, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // it is decoded already
	fail := func(format string, args ...any) (value.Value, error) {
		line, column := decoder.InputPos()
		return value.Value{}, diag.Errorf(diag.Place{File: name, Line: line, Column: column}, format, args...)
	}
	var open []*element
	for {
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			if at := min(int(decoder.InputOffset()), len(text)); value.IsConflictMark(text[strings.LastIndexByte(text[:at], '\n')+1:]) {
				return fail("this is a merge conflict mark")
			}
			return fail("the XML is damaged or truncated: %s", syntax.Msg)
		} else if err != nil {
			return fail("the XML is damaged or truncated: %v", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) == value.MaxDepth {
				return fail("this passes the limit of nesting %d deep", value.MaxDepth)
			}
			e := &element{name: token.Name.Local}
			for _, a := range token.Attr {
				e.set(a.Name.Local, value.Str(a.Value))
			}
			open = append(open, e)
		case xml.CharData:
			if len(open) > 0 {
				open[len(open)-1].text.Write(token)
			}
		case xml.EndElement:
			e := open[len(open)-1]
			if open = open[:len(open)-1]; len(open) == 0 {
				return e.record().With("type", value.Str(e.name)), nil
			}
			open[len(open)-1].take(e)
		}
	}
}

func (e *element) set(key string, v value.Value) {
	if v.IsSet() {
		e.members = append(e.members, value.M(key, v))
	}
}

func (e *element) push(key string, item value.Value) {
	i := slices.IndexFunc(e.lists, func(l namedList) bool { return l.key == key })
	if i < 0 {
		i, e.lists = len(e.lists), append(e.lists, namedList{key: key})
	}
	e.lists[i].items = append(e.lists[i].items, item)
}

func (e *element) record() value.Value {
	for _, l := range e.lists {
		e.set(l.key, value.List(l.items...))
	}
	e.lists = nil
	return value.Record(e.members...)
}

// take gives a child the place that it has in JSON.
func (e *element) take(child *element) {
	v, text := child.record(), value.Str(child.text.String())
	switch name := child.name; {
	case name == "tile" && (e.name == "data" || e.name == "chunk"):
		e.push("data", v.Get("gid").Or(value.Num(0)))
	case name == "objectgroup" && e.name == "tile", e.name == "template", name == "tileoffset", name == "grid", name == "transformations":
		e.set(name, v)
	case name == "layer":
		e.push("layers", v.With("type", value.Str("tilelayer")))
	case name == "objectgroup" || name == "imagelayer" || name == "group":
		e.push("layers", v.With("type", value.Str(name)))
	case name == "tileset" || name == "tile" || name == "object" || name == "frame" || name == "wangset" || name == "wangtile" || name == "terrain":
		e.push(name+"s", v)
	case name == "wangcolor":
		e.push("colors", v)
	case name == "terraintypes":
		e.set("terrains", v.Get("terrains"))
	case name == "chunk":
		e.push("chunks", v.With("data", v.Get("data").Or(text)))
	case name == "data":
		e.members = append(e.members, v.With("data", v.Get("data").Or(text)).With("encoding", v.Get("encoding").Or(value.Str("csv"))).Members()...)
	case name == "image":
		e.set("image", v.Get("source").Or(value.Str("")))
		e.set("imagewidth", v.Get("width"))
		e.set("imageheight", v.Get("height"))
		e.set("transparentcolor", v.Get("trans"))
	case name == "property":
		e.push("properties", withValue(v, text))
	case name == "item":
		e.push("items", withValue(v, text))
	case name == "properties" || name == "wangsets":
		e.set(name, v.Get(name))
	case name == "animation":
		e.set(name, v.Get("frames"))
	case name == "polygon" || name == "polyline":
		e.set(name, points(v.Get("points").Str()))
	case name == "text":
		e.set(name, v.With("text", text))
	case name == "ellipse" || name == "point" || name == "capsule":
		e.set(name, value.Bool(true))
	}
}

// withValue finds a property's value, which may be an attribute, its text, its items or its members.
func withValue(p, text value.Value) value.Value {
	switch p.Get("type").Str() {
	case "class":
		return p.With("value", p.Get("properties").Or(value.List()))
	case "list":
		return p.With("value", p.Get("items").Or(value.List()))
	}
	return p.With("value", p.Get("value").Or(text))
}

func points(text string) value.Value {
	var list []value.Value
	for pair := range strings.FieldsSeq(text) {
		x, y, _ := strings.Cut(pair, ",")
		list = append(list, value.Record(value.M("x", value.Str(x)), value.M("y", value.Str(y))))
	}
	return value.List(list...)
}
