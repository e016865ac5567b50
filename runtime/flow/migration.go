package flow

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// migrationVersion reads the key of a migration, which is the version that it starts from.
func migrationVersion(def *world.Definition, key string) (int, error) {
	version, err := strconv.Atoi(strings.TrimSpace(key))
	if err != nil || version < 1 {
		return 0, fmt.Errorf("a migration is named for the version that it starts from, such as \"1\", not %q", key)
	}
	if version >= def.Version {
		d := diag.Warningf(diag.Place{}, "the component is at version %d, so nothing migrates from version %d", def.Version, version)
		d.Hint = fmt.Sprintf("raise its version to %d", version+1)
		return version, d
	}
	return version, nil
}

func (s Scope) addMigration(m member) []diag.Diagnostic {
	migrate, problems := s.migration(m.record)
	version, err := migrationVersion(s.Definition, m.path[1])
	if err != nil {
		problems = append(problems, s.placed(err, "", m.record.Pos()))
	}
	if s.Definition.Migrate == nil {
		s.Definition.Migrate = map[int]func(value.Value) (value.Value, error){}
	}
	s.Definition.Migrate[version] = migrate
	return problems
}

// migration compiles a migration as a script, since it runs with no World. One that does not compile always fails.
func (s Scope) migration(body value.Value) (func(value.Value) (value.Value, error), []diag.Diagnostic) {
	kind, source := Body(body)
	text := source.Str()
	var migrate func(value.Value) (value.Value, error)
	var err error
	switch {
	case kind == "steps":
		text, err = s.stepsAsScript(source)
	case kind != "script" || source.Kind() != value.KindString:
		err = errors.New("a migration must be a script or steps")
	}
	if err == nil {
		migrate, err = script.CompileMigration(text)
	}
	if err != nil {
		d := s.placed(err, diag.From(err, diag.Place{}).Node, source.Or(body).Pos())
		return func(fields value.Value) (value.Value, error) { return fields, d }, []diag.Diagnostic{d}
	}
	names := fieldsIn(text)
	if s.Definition != nil {
		names = append(names, s.Definition.Fields.Names()...)
	}
	return func(fields value.Value) (value.Value, error) { return migrate(spelledAs(names, fields)) }, nil
}

var selfMember = regexp.MustCompile(`\bself(?:\??\.|\[["'])(\w+)`)

// fieldsIn lists the fields that a migration names. Nothing else tells how an older version spelled them.
func fieldsIn(source string) (names []string) {
	for _, match := range selfMember.FindAllStringSubmatch(source, -1) {
		names = append(names, match[1])
	}
	return names
}

// spelledAs respells the keys that differ from one of some names only in letter case.
func spelledAs(names []string, fields value.Value) value.Value {
	for _, key := range fields.Keys() {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, key) })
		if i >= 0 && !slices.Contains(names, key) && !fields.Get(names[i]).IsSet() {
			fields = fields.Renamed(key, names[i])
		}
	}
	return fields
}
