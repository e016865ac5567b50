package importers

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/value"
)

// tiledTypes is the classes and enums of a Tiled project.
type tiledTypes struct {
	file   string
	byName map[string]value.Value

	open map[string]bool // the classes whose defaults are being read
	read *int            // defaults that were read for the outermost of those
}

// maxDefaults bounds the members of one class, with those of the classes inside it.
const maxDefaults = 1 << 12

// tiledProject reads the nearest project file in or above the map's folder.
func (j *job) tiledProject() tiledTypes {
	types := tiledTypes{byName: map[string]value.Value{}, open: map[string]bool{}, read: new(int)}
	folder, _ := filepath.Abs(filepath.Dir(j.name)) // the map was just read from it
	for way := "."; types.file == ""; way, folder = path.Join(way, ".."), filepath.Dir(folder) {
		files, _ := os.ReadDir(folder) // one that cannot be listed holds no project
		if i := slices.IndexFunc(files, func(f os.DirEntry) bool { return !f.IsDir() && hasWord(path.Ext(f.Name()), ".tiled-project") }); i >= 0 {
			types.file = path.Join(way, files[i].Name())
		} else if folder == filepath.Dir(folder) {
			return types
		}
	}
	doc, _ := j.readFor(filepath.Base(j.name), "Tiled project", types.file)
	for _, t := range doc.Get("propertyTypes").Items() {
		var members []value.Value
		for _, member := range t.Get("members").Items() {
			members = append(members, member.Renamed("propertyType", "propertytype")) // as maps spell it
		}
		types.byName[t.Get("name").Str()] = t.With("members", value.List(members...))
	}
	if old := doc.Get("objectTypesFile").Str(); strings.TrimSpace(old) != "" {
		j.warn(types.file, "the defaults in %q are not carried over; save the project with Tiled 1.9 or later", old)
	}
	return types
}

func (t tiledTypes) members(class string) []value.Value {
	return t.byName[class].Get("members").Items()
}

// options returns the values of an enum of which a property holds just one.
func (t tiledTypes) options(enum string) []string {
	if flag(t.byName[enum], "valuesAsFlags", false) {
		return nil
	}
	return t.byName[enum].Get("values").Strings()
}

// classProperties lays some properties over the defaults of their owner's class.
func (m *tiled) classProperties(class string, own []property) []property {
	types := m.types
	if len(types.members(class)) == 0 || types.open[class] {
		return own
	}
	if len(types.open) == 0 {
		*types.read = 0
	}
	if *types.read += len(types.members(class)); *types.read > maxDefaults {
		m.warn(types.file, "a class has more than %d members, with those of the classes in it; the defaults of the rest are left out", maxDefaults)
		return own
	}
	types.open[class] = true
	defer delete(types.open, class)
	var defaults []property
	for _, member := range types.members(class) {
		defaults = append(defaults, m.property(member, types.file))
	}
	return overlaid(defaults, own)
}
