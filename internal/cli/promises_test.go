package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"diorama/runtime/builtin"
	"diorama/runtime/field"
	"diorama/runtime/script"
)

const promisesFile = "testdata/frozen/names.txt"

// Games, scripts and command lines may use any name that a release's manual showed, so none may go.
func TestReleasedNamesStay(t *testing.T) {
	text, err := os.ReadFile(promisesFile)
	if err != nil {
		t.Fatal(err)
	}
	present := slices.Concat(commandNames(newRoot(Windows{})), componentNames(), scriptNames())
	for name := range strings.Lines(string(text)) {
		if name = strings.TrimSpace(name); !slices.Contains(present, name) {
			t.Errorf("this was released, and is gone or changed: %s", name)
		}
	}
}

func commandNames(cmd *cobra.Command) []string {
	names := []string{"command " + cmd.CommandPath()}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		names = append(names, fmt.Sprintf("command %s --%s %s", cmd.CommandPath(), f.Name, f.Value.Type()))
	})
	for _, below := range cmd.Commands() {
		names = append(names, commandNames(below)...)
	}
	return names
}

func componentNames() (names []string) {
	var add func(owner string, specs field.Specs)
	add = func(owner string, specs field.Specs) {
		names = append(names, "component "+owner)
		for _, spec := range specs {
			name := fmt.Sprintf("%s.%s:%s", owner, spec.Name, spec.Type)
			if spec.Of != nil {
				spec = spec.Of
			}
			add(name, spec.Fields)
			for _, option := range spec.Options {
				names = append(names, "component "+name+" "+option)
			}
		}
	}
	for _, def := range builtin.NewRegistry().List() {
		add(def.ID, def.Fields)
		for _, a := range def.Actions {
			add(def.ID+" action "+a.Name, a.Params)
		}
		for _, a := range def.Conditions {
			add(def.ID+" condition "+a.Name, a.Params)
		}
		for _, e := range def.Events {
			add(def.ID+" event "+e.Name, e.Payload)
		}
	}
	return names
}

func scriptNames() (names []string) {
	for _, owner := range []string{"", "thing.", "components.", "instance.", "runtime.", "input.", "console."} {
		for _, word := range script.Complete(owner, script.Scope{}) {
			names = append(names, "script "+owner+word.Name)
		}
	}
	return names
}
