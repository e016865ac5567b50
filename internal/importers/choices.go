package importers

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"diorama/runtime/record"
	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// Kind is how something in a map meets what moves. "" is unsaid.
type Kind string

// The kinds.
const (
	Solid   Kind = "solid"
	Ledge   Kind = "ledge"
	Ladder  Kind = "ladder"
	Nothing Kind = "nothing"
)

// Kinds lists them as a dialog offers them.
func Kinds() []Kind { return []Kind{Solid, Ledge, Ladder, Nothing} }

// Collision returns the Kind as tiles have it.
func (k Kind) Collision() tile.Collision {
	switch k {
	case Solid:
		return tile.Solid
	case Ledge:
		return tile.OneWay
	case Ladder:
		return tile.Ladder
	}
	return tile.None
}

// Source names all that is of one class in the layers of one name, and that the import takes for one Kind.
type Source struct {
	Layer    string
	Class    string // or an IntGrid's value; "" for what has none
	TakenFor Kind
}

// String names the Source in a sentence.
func (s Source) String() string {
	if s.Class == "" {
		return "the layer " + strconv.Quote(s.Layer)
	}
	return fmt.Sprintf("%q in the layer %q", s.Class, s.Layer)
}

// Surface is a Source as an import found it.
type Surface struct {
	Source
	Is    Kind
	Count int
	Noun  string // what it counts: "tile", "object" or "cell"
}

// Class is a class of objects as an import found it.
type Class struct {
	Name      string
	Count     int
	Blueprint string // that its objects are instances of, or ""
}

// Choices are where the designer overrules an import.
type Choices struct {
	Kinds map[Source]Kind
	// Blueprints gives a blueprint's id by class, or "" for none. A class that is not here gets the blueprint of its name.
	Blueprints map[string]string
}

// ChoicesOf returns those that a scene remembers. Its maps are the caller's to change.
func ChoicesOf(s *record.Scene) Choices {
	c, kept := Choices{map[Source]Kind{}, map[string]string{}}, remembered(s)
	for _, v := range kept.Get("collisions").Items() {
		c.Kinds[Source{v.Get("layer").Str(), v.Get("class").Str(), Kind(v.Get("takenFor").Str())}] = Kind(v.Get("is").Str())
	}
	for _, v := range kept.Get("blueprints").Items() {
		c.Blueprints[v.Get("class").Str()] = v.Get("blueprint").Str()
	}
	return c
}

// choosing applies Choices to one import, and notes what they were applied to.
type choosing struct {
	Choices
	into     *record.Scene
	surfaces []Surface
	classes  []Class
	bySource map[Source]int
	byClass  map[string]int
}

func newChoosing(c Choices, into *record.Scene) *choosing {
	return &choosing{Choices: c, into: into, bySource: map[Source]int{}, byClass: map[string]int{}}
}

// decide returns what some things of a Source are, and counts them.
func (c *choosing) decide(s Source, noun string, count int) Kind {
	kind := cmp.Or(c.Kinds[s], s.TakenFor)
	if count == 0 {
		return kind
	}
	if _, seen := c.bySource[s]; !seen {
		c.bySource[s], c.surfaces = len(c.surfaces), append(c.surfaces, Surface{Source: s, Is: kind, Noun: noun})
	}
	c.surfaces[c.bySource[s]].Count += count
	return kind
}

// blueprintFor returns the blueprint for one more object of a class, or "".
func (c *choosing) blueprintFor(class string) string {
	if class == "" {
		return ""
	}
	if _, seen := c.byClass[class]; !seen {
		id, chosen := c.Blueprints[class]
		if b, _ := c.into.Blueprint(class); !chosen && b != nil {
			id = b.ID
		}
		c.byClass[class], c.classes = len(c.classes), append(c.classes, Class{Name: class, Blueprint: id})
	}
	found := &c.classes[c.byClass[class]]
	found.Count++
	return found.Blueprint
}

// unused lists the Sources that have a choice but were not met, other than those whose objects are now instances.
func (c *choosing) unused() (lost []Source) {
	for _, s := range c.sources() {
		if _, met := c.bySource[s]; !met && c.Blueprints[s.Class] == "" {
			lost = append(lost, s)
		}
	}
	return lost
}

// sources lists those that the designer overrules, in a fixed order.
func (c *choosing) sources() []Source {
	all := slices.SortedFunc(maps.Keys(c.Kinds), func(a, b Source) int {
		return cmp.Or(cmp.Compare(a.Layer, b.Layer), cmp.Compare(a.Class, b.Class), cmp.Compare(a.TakenFor, b.TakenFor))
	})
	return slices.DeleteFunc(all, func(s Source) bool { return c.Kinds[s] == s.TakenFor })
}

// members returns the choices as the setting "import" holds them. Every class is listed, so that a blueprint
// which later takes its name changes nothing by itself.
func (c *choosing) members() []value.Member {
	var kinds, blueprints []value.Value
	for _, s := range c.sources() {
		if _, met := c.bySource[s]; met || c.Blueprints[s.Class] != "" {
			kinds = append(kinds, recordOf(value.M("layer", literal(s.Layer)), setText("class", s.Class, ""),
				value.M("takenFor", value.Str(string(s.TakenFor))), value.M("is", value.Str(string(c.Kinds[s])))))
		}
	}
	for _, class := range c.classes {
		blueprints = append(blueprints, recordOf(value.M("class", literal(class.Name)), setText("blueprint", class.Blueprint, "")))
	}
	return []value.Member{setList("collisions", kinds), setList("blueprints", blueprints)}
}
