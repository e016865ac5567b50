package field

import "strings"

// Path names one of a Thing's values, as "x", "health.hp" and "weapon/health.hp" do. An event's
// full name, such as "health.died", has the same form.
type Path struct {
	Part      string // the names of the parts on the way down, with slashes; "" for the Thing itself
	Component string // "" for a property of the Thing, or for an event of an author's own
	Name      string
}

// ParseMember reads a Path that has no Part, so that a slash is part of a name.
func ParseMember(text string) Path {
	if id, name, dotted := strings.Cut(text, "."); dotted && id != "" {
		return Path{Component: id, Name: name}
	}
	return Path{Name: text}
}

// ParsePath reads a Path. The names of parts may hold dots.
func ParsePath(text string) Path {
	slash := strings.LastIndexByte(text, '/')
	p := ParseMember(text[slash+1:])
	p.Part = text[:max(slash, 0)]
	return p
}

// LastName returns what follows a text's last dot, which is what a designer calls the value there: "hp" of "health.hp".
func LastName(text string) string { return text[strings.LastIndexByte(text, '.')+1:] }

// String is the inverse of ParsePath.
func (p Path) String() string {
	text := p.Name
	if p.Component != "" {
		text = p.Component + "." + text
	}
	if p.Part != "" {
		text = p.Part + "/" + text
	}
	return text
}
