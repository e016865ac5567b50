package script

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/script/internal/sandbox"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/world"
)

// Completion is a word that could be typed next.
type Completion struct {
	Name   string
	Detail string // its type, or a function's parameters in brackets
	Doc    string
}

// completer offers words where the text before the cursor ends in its pattern.
type completer struct {
	ending *regexp.Regexp
	offer  func(s Scope, groups []string) []Completion
}

// Parts of the patterns below.
const (
	quoteMark = "['\"`]"
	quotedID  = quoteMark + `(\w+)` + quoteMark
	dot       = `\s*\??\.\s*`
)

func ending(pattern string) *regexp.Regexp { return regexp.MustCompile(pattern + `$`) }

var completers = []completer{
	{ending(`\b(run|check)\(\s*` + quotedID + `\s*,\s*` + quoteMark), offerActions},
	{ending(`\b(run|check)\(\s*` + quotedID + `\s*,\s*` + quotedID + `\s*,\s*\{(?:[^{}()]*,)?\s*`), offerParams},
	{ending(`\b(?:attach|update)\(\s*` + quotedID + `\s*,\s*\{(?:[^{}()]*,)?\s*`), offerFields},
	{ending(`\b(?:run|check|get|has|getInstance|attach|detach|update|setEnabled|dependentsOf)\(\s*` + quoteMark), offerComponents},
	{ending(`\bemit\(\s*` + quoteMark), offerEvents},
	{ending(`\binput\.(?:down|pressed)\(\s*` + quoteMark), func(Scope, []string) []Completion { return words("key", field.Keys()) }},
	{ending(`\bget\(\s*` + quotedID + `\s*\)` + dot), offerFields},
	{ending(`\b(?:find|closest|spawn|thingAt)\((?:[^()]|\([^()]*\))*\)` + dot), func(Scope, []string) []Completion { return members("thing") }},
	{ending(`\bgetInstance\([^()]*\)` + dot), func(Scope, []string) []Completion { return members("instance") }},
}

var (
	nameAndDot = ending(`\b([A-Za-z_][\w$]*)` + dot)
	lastWord   = regexp.MustCompile(`[\w$]*$`)
	// unfinished matches a line that ends inside a string or a comment, or after a dot.
	unfinished  = regexp.MustCompile(`^(?:[^'"/]|/[^/'"]|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")*(?://.*|'[^']*|"[^"]*|[^.]\.)$`)
	declaration = regexp.MustCompile(`\b(?:const|let|var|function)\s+([A-Za-z_][\w$]*)(?:\s*(=|of)\s*([^;\n]*))?`)
)

// Complete returns every word that fits where a text ends, for the caller to filter.
// A word that is partly typed at the end is ignored.
func Complete(before string, scope Scope) []Completion {
	near := before[max(len(before)-500, 0):]
	near = near[:len(near)-len(lastWord.FindString(near))]
	for _, c := range completers {
		if groups := c.ending.FindStringSubmatch(near); groups != nil {
			return c.offer(scope, groups[1:])
		}
	}
	if groups := nameAndDot.FindStringSubmatch(near); groups != nil {
		return offerMembers(scope, before, groups[1])
	}
	if unfinished.MatchString(near[strings.LastIndexByte(near, '\n')+1:]) {
		return nil
	}
	var own []string
	for _, groups := range declaration.FindAllStringSubmatch(strings.TrimSuffix(before, lastWord.FindString(before)), -1) {
		own = append(own, groups[1])
	}
	own = slices.DeleteFunc(append(own, scope.Locals...), func(name string) bool { return name == "" })
	slices.Sort(own)
	globals := slices.DeleteFunc(sandbox.Globals(), vm.IsContextName)
	return slices.Concat(words("local", slices.Compact(own)), members("ctx"), words("JavaScript", globals))
}

func words(detail string, names []string) (list []Completion) {
	for _, name := range names {
		list = append(list, Completion{Name: name, Detail: detail})
	}
	return list
}

func members(object string) (list []Completion) {
	for _, n := range vm.Names(object) {
		list = append(list, Completion{n.Name, n.Signature, n.Doc})
	}
	return list
}

func specs(fields field.Specs) (list []Completion) {
	for _, spec := range fields {
		list = append(list, Completion{spec.Name, string(spec.Type), spec.Description})
	}
	return list
}

func offerComponents(s Scope, _ []string) (list []Completion) {
	if s.Registry == nil {
		return nil
	}
	for _, def := range s.Registry.List() {
		list = append(list, Completion{def.ID, def.Category, def.Description})
	}
	return list
}

func offerFields(s Scope, groups []string) []Completion {
	if def := s.definition(groups[0]); def != nil {
		return specs(def.Fields)
	}
	return nil
}

// actions returns a component's actions for "run", and its conditions for "check".
func (s Scope) actions(call, id string) []*world.Action {
	switch def := s.definition(id); {
	case def == nil:
		return nil
	case call == "run":
		return def.Actions
	default:
		return def.Conditions
	}
}

func offerActions(s Scope, groups []string) (list []Completion) {
	for _, a := range s.actions(groups[0], groups[1]) {
		list = append(list, Completion{a.Name, "(" + strings.Join(a.Params.Names(), ", ") + ")", a.Description})
	}
	return list
}

func offerParams(s Scope, groups []string) []Completion {
	for _, a := range s.actions(groups[0], groups[1]) {
		if strings.EqualFold(a.Name, groups[2]) {
			return specs(a.Params)
		}
	}
	return nil
}

func offerEvents(s Scope, _ []string) (list []Completion) {
	if s.Definition == nil {
		return nil
	}
	for _, e := range s.Definition.Events {
		list = append(list, Completion{e.Name, "{" + strings.Join(e.Payload.Names(), ", ") + "}", e.Description})
	}
	return list
}

// offerMembers completes after a name and a dot.
func offerMembers(s Scope, before, name string) []Completion {
	if list, declared := s.declaredMembers(name, before); declared {
		return list
	}
	if spec := s.Types[name]; spec != nil {
		return partsOf(spec)
	}
	var own field.Specs
	if s.Definition != nil {
		own = s.Definition.Fields
	}
	switch name {
	case "self", "fields", "initial":
		return specs(own)
	case "params":
		return specs(s.Params)
	case "event":
		return specs(s.Payload)
	case "vars":
		return words("variable", s.Variables)
	case "tables":
		return specs(s.Tables)
	case "source", "target", "parent", "scene", "item":
		return members("thing")
	case "Math":
		return slices.Concat(words("(x)", slices.Sorted(maps.Keys(vm.MathOfOne))), words("(a, b)", slices.Sorted(maps.Keys(vm.MathOfTwo))),
			words("()", []string{"random"}), words("number", slices.Sorted(maps.Keys(vm.MathConstants))))
	}
	if list := members(name); list != nil {
		return list
	}
	return partsOf(slices.Concat(own, s.Params, s.Payload).Get(name))
}

// declaredMembers completes for a variable of the script's own, by what it was last declared with.
func (s Scope) declaredMembers(name, before string) (list []Completion, declared bool) {
	found := declaration.FindAllStringSubmatchIndex(before, -1)
	for _, at := range slices.Backward(found) {
		if before[at[2]:at[3]] != name {
			continue
		}
		if at[6] < 0 || at[7] == len(before) && before[at[4]:at[5]] == "=" {
			return nil, true
		}
		from := strings.TrimSpace(before[at[6]:at[7]])
		if before[at[4]:at[5]] == "=" {
			return Complete(before[:at[0]]+"\n"+from+".", s), true
		}
		if strings.Contains(from, "findAll") || strings.Contains(from, "getObjects") || strings.Contains(from, ".children") {
			return members("thing"), true
		}
		return nil, true
	}
	return nil, false
}

// partsOf returns the members of a value of some field type.
func partsOf(spec *field.Spec) []Completion {
	switch {
	case spec == nil:
		return nil
	case spec.Type == field.TypeRef:
		return members("thing")
	case spec.Type == field.TypeVector:
		return words("number", []string{"x", "y"})
	case spec.Type == field.TypeList:
		return words("list", vm.ArrayMembers())
	}
	return specs(spec.Fields)
}
