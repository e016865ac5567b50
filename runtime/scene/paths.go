package scene

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// A Move rewrites paths for a scene whose file goes to another folder, so that each still means the same file.
type Move struct {
	registry *world.Registry
	path     func(string) string
	exists   func(string) bool // before the move
}

// NewMove returns the Move from one folder on disk to another.
func NewMove(registry *world.Registry, from, to string) Move {
	from, to = realFolder(from), realFolder(to)
	return Move{registry, func(name string) string {
		if uses.IsAbsolute(name) || from == to {
			return name
		}
		name = filepath.Join(from, filepath.FromSlash(name))
		if relative, err := filepath.Rel(to, name); err == nil {
			name = relative
		}
		return filepath.ToSlash(name)
	}, func(name string) bool { return isFile(nil, filepath.Join(from, filepath.FromSlash(name))) }}
}

func realFolder(folder string) string {
	if abs, err := filepath.Abs(folder); err == nil {
		return abs
	}
	return folder
}

func (m Move) text(kind field.Type, name string) string {
	if strings.HasPrefix(name, "=") && !strings.HasPrefix(name, "==") {
		return m.code(name)
	}
	if !kind.IsPath() || name == "" || strings.HasPrefix(name, "=") || kind == field.TypeFont && asset.BuiltinFont(name) != nil {
		return name
	}
	return m.path(tidyPath(name))
}

// quotedFile finds the texts in code that end as the name of an image, a sound, a font or a scene does.
var quotedFile = func() *regexp.Regexp {
	const ending = `\.(?i:png|jpe?g|gif|bmp|webp|wav|ogg|mp3|ttf|otf|json|mms)`
	var forms []string
	for _, quote := range []string{`'`, `"`, "`"} {
		forms = append(forms, quote+`(?:[^`+quote+`\\\n]|\\`+quote+`)+`+ending+quote)
	}
	return regexp.MustCompile(strings.Join(forms, "|"))
}()

// code moves the paths in a script or an expression. A text there has no type, so it counts as a path if
// it names a file that exists; a piece of a path that the code puts together is left as it is.
func (m Move) code(source string) string {
	return quotedFile.ReplaceAllStringFunc(source, func(literal string) string {
		quote := literal[:1]
		name := strings.ReplaceAll(literal[1:len(literal)-1], `\`+quote, quote)
		if !m.exists(name) {
			return literal
		}
		return quote + strings.NewReplacer(`\`, `\\`, quote, `\`+quote, "${", `$\{`, "\n", `\n`).Replace(m.path(name)) + quote
	})
}

func (m Move) mention(at flow.Mention) string {
	switch at.Role {
	case flow.RoleValue:
		return m.text(at.Type, at.Text)
	case flow.RoleScript, flow.RoleExpression:
		return m.code(at.Text)
	}
	return at.Text
}

// Include returns a scene's includes, moved, in a new slice.
func (m Move) Include(paths []string) (moved []string) {
	for _, name := range paths {
		moved = append(moved, m.path(name))
	}
	return moved
}

// Definitions returns project components with their paths moved, in a new slice.
func (m Move) Definitions(definitions []value.Value) (moved []value.Value) {
	for _, def := range definitions {
		moved = append(moved, flow.RewriteDefinition(m.registry, def, m.mention))
	}
	return moved
}

// Thing moves the paths of one record, and reports whether it had any. Then it gets a new slice of Components.
func (m Move) Thing(t *record.Thing) (changed bool) {
	for i, c := range t.Components {
		def := m.registry.Get(c.Type)
		if def == nil {
			continue
		}
		if fields := m.fields(def, c.Fields); !fields.Same(c.Fields) {
			t.Components = slices.Clone(t.Components)
			t.Components[i].Fields, changed = fields, true
		}
	}
	graph := t.Flow
	if graph.IsSet() {
		t.Flow = flow.RewriteFlow(m.registry, graph, m.mention)
	}
	return changed || !t.Flow.Same(graph)
}

// Field returns the value of a component's field with its paths moved.
func (m Move) Field(component, name string, v value.Value) value.Value {
	def := m.registry.Get(component)
	if def == nil || def.Fields.Get(name) == nil || !v.IsSet() {
		return v
	}
	return m.fields(def, value.Record(value.M(name, v))).Get(name)
}

func (m Move) fields(def *world.Definition, fields value.Value) value.Value {
	return rebuilt(fields, func(f value.Member) value.Member {
		spec := def.Fields.Get(f.Key)
		f.Value = spec.MapText(f.Value, func(leaf *field.Spec, text value.Value) value.Value {
			if moved := m.text(leaf.Type, text.Str()); moved != text.Str() {
				return value.Str(moved).WithPos(text.Pos())
			}
			return text
		})
		if isTimeline(def, spec) {
			f.Value = mapBelow(f.Value, []string{"", "keyframes", "", "actions", ""}, func(action value.Value) value.Value {
				return flow.RewriteAction(m.registry, action, m.mention)
			})
		}
		return f
	})
}

func isTimeline(def *world.Definition, spec *field.Spec) bool {
	return def.Timeline != nil && spec != nil && spec.Name == def.Timeline.Field
}

// mapBelow passes all that lies at a path through change. An empty step is every item of a list.
func mapBelow(v value.Value, path []string, change func(value.Value) value.Value) value.Value {
	if len(path) == 0 {
		return change(v)
	}
	return rebuilt(v, func(m value.Member) value.Member {
		if strings.EqualFold(m.Key, path[0]) {
			m.Value = mapBelow(m.Value, path[1:], change)
		}
		return m
	})
}
