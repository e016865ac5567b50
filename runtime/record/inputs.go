package record

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// NamedInput is a name for a group of keys.
type NamedInput struct {
	Name string
	// Keys holds proper names. One with a player's prefix, as in "P2:Left", gives a key of the keyboard to that player.
	Keys []string
	// Default says that neither the scene nor its project binds it.
	Default bool
}

// DefaultInputs returns the named inputs that every game has.
func DefaultInputs() []NamedInput {
	bind := func(name string, keys ...string) NamedInput { return NamedInput{name, keys, true} }
	return []NamedInput{
		bind("moveLeft", "Left", "A", "PadLeft", "LeftStickLeft"),
		bind("moveRight", "Right", "D", "PadRight", "LeftStickRight"),
		bind("moveUp", "Up", "W", "PadUp", "LeftStickUp"),
		bind("moveDown", "Down", "S", "PadDown", "LeftStickDown"),
		bind("jump", "Space", "Up", "W", "PadA"),
		bind("confirm", "Return", "Space", "PadA"),
		bind("cancel", "Escape", "PadB"),
		bind("pause", "P", "Escape", "PadStart"),
	}
}

// Inputs is all the named inputs of a scene. It does not follow later changes to the scene.
type Inputs struct {
	// List holds those that the project and the scene bind, and then the defaults that are left.
	List    []NamedInput
	places  map[string]int // in List, by each name as it is and in lower case
	renames []Rename
	alone   bool // the scene has no project file
}

// Inputs reads the scene's named inputs. What is no key is left out of their lists.
func (s *Scene) Inputs() Inputs {
	all := Inputs{alone: s.Project == nil, renames: slices.DeleteFunc(s.AllRenames(), func(r Rename) bool { return r.Kind != RenameInput })}
	bound := s.Setting("inputs").Members()
	all.places = make(map[string]int, 2*len(bound))
	for _, m := range bound {
		all.add(NamedInput{Name: m.Key, Keys: keysIn(m.Value)})
	}
	var left []NamedInput
	for _, input := range DefaultInputs() {
		if all.Find(input.Name) == nil {
			left = append(left, NamedInput{all.latestName(input.Name), all.standingFor(input.Keys), true})
		}
	}
	for _, input := range left {
		all.add(input)
	}
	return all
}

func (all *Inputs) add(input NamedInput) {
	if _, taken := all.place(input.Name); !taken {
		all.places[input.Name], all.places[strings.ToLower(input.Name)] = len(all.List), len(all.List)
	}
	all.List = append(all.List, input)
}

// withInputs returns a record of inputs with some more. Each takes the place of its namesake in any letter case.
func withInputs(inputs, more value.Value) value.Value {
	var all []value.Member
	places := make(map[string]int, inputs.Len()+more.Len())
	for _, m := range slices.Concat(inputs.Members(), more.Members()) {
		name := strings.ToLower(m.Key)
		if i, taken := places[name]; taken {
			all[i].Value = m.Value
		} else {
			places[name], all = len(all), append(all, value.M(m.Key, m.Value))
		}
	}
	return value.Record(all...)
}

// standingFor replaces each key that an input is named after, such as "left", with that input's keys.
func (all Inputs) standingFor(names []string) (keys []string) {
	for _, key := range names {
		if namesake := all.Find(key); namesake != nil {
			keys = append(keys, namesake.Keys...)
		} else {
			keys = append(keys, key)
		}
	}
	return keys
}

// Steering is Find for a built-in mover. A scene with no project file that binds the name, but to nothing on a
// gamepad, may have chosen it for its own flows and rely on the mover's usual keys, so those count too.
func (all Inputs) Steering(name string) *NamedInput {
	input := all.Find(name)
	if input == nil || input.Default || !all.alone || slices.ContainsFunc(input.Keys, field.IsPadKey) {
		return input
	}
	both := *input
	for _, usual := range DefaultInputs() {
		if usual.Name == name {
			both.Keys = slices.Concat(input.Keys, all.standingFor(usual.Keys))
		}
	}
	return &both
}

func keysIn(group value.Value) (keys []string) {
	if group.Kind() != value.KindList {
		group = value.List(group)
	}
	for _, item := range group.Items() {
		text := item.Str()
		if item.Kind() == value.KindNumber {
			text = item.String()
		}
		player, name := field.CutPlayer(text)
		if key, ok := field.KeyName(name); ok {
			keys = append(keys, field.WithPlayer(player, key))
		}
	}
	return keys
}

func (all Inputs) latestName(name string) string {
	for _, r := range all.renames {
		if strings.EqualFold(r.From, name) {
			name = r.To
		}
	}
	return name
}

// Find returns the input that has a name in any letter case, or had it before a rename, or else nil.
// So the Platformer, which asks for "jump", follows that input to a new name.
func (all Inputs) Find(name string) *NamedInput {
	name = strings.TrimSpace(name)
	i, found := all.place(name)
	if _, isKey := field.KeyName(name); !found && !isKey {
		i, found = all.place(all.latestName(name))
	}
	if !found {
		return nil
	}
	return &all.List[i]
}

func (all Inputs) place(name string) (i int, found bool) {
	if i, found = all.places[name]; !found {
		i, found = all.places[strings.ToLower(name)]
	}
	return i, found
}

// Knows reports whether a name is that of a key or of an input.
func (all Inputs) Knows(name string) bool {
	_, isKey := field.KeyName(name)
	return isKey || all.Find(name) != nil
}

// Names lists the inputs' names.
func (all Inputs) Names() []string {
	names := make([]string, len(all.List))
	for i, input := range all.List {
		names[i] = input.Name
	}
	return names
}
