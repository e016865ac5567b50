package cli

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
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

var promise = flag.Bool("promise", false, "add the names that are new to "+promisesFile)

// Others' programs and scenes may use any name that a release had, so none may go, and each new one is a choice.
func TestReleasedNamesStay(t *testing.T) {
	text, err := os.ReadFile(promisesFile)
	if err != nil {
		t.Fatal(err)
	}
	released := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	present := slices.Concat(commandNames(newRoot(Windows{})), componentNames(), scriptNames(), goNames(t))
	for _, name := range released {
		if !slices.Contains(present, name) {
			t.Errorf("this was released, and is gone or changed: %s", name)
		}
	}
	added := slices.DeleteFunc(present, func(name string) bool { return slices.Contains(released, name) })
	if *promise {
		all := slices.Compact(slices.Sorted(slices.Values(append(released, added...))))
		if err := os.WriteFile(promisesFile, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if len(added) > 0 {
		t.Errorf("these will stay for good; if that is meant, run this test with -promise:\n%s", strings.Join(added, "\n"))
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

// goNames lists what the packages outside internal export.
func goNames(t *testing.T) (names []string) {
	const module = "../.."
	err := fs.WalkDir(os.DirFS(module), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && name != "." && entry.IsDir() && (entry.Name() == "internal" || entry.Name() == "testdata" || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(module, name), nil, parser.SkipObjectResolution)
		if err == nil && file.Name.Name != "main" {
			for _, exported := range exports(file) {
				names = append(names, "go "+path.Dir(name)+" "+exported)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func exports(file *ast.File) (names []string) {
	ast.FileExports(file)
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil {
				names = append(names, n.Name.Name+signature(n.Type))
			} else if owner := types.ExprString(n.Recv.List[0].Type); ast.IsExported(strings.TrimPrefix(owner, "*")) {
				names = append(names, strings.TrimPrefix(owner, "*")+"."+n.Name.Name+signature(n.Type))
			}
			return false
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
			return false
		case *ast.TypeSpec:
			names = append(append(names, n.Name.Name), members(n)...)
			return false
		}
		return true
	})
	return slices.DeleteFunc(names, func(name string) bool { return !ast.IsExported(name) })
}

func members(spec *ast.TypeSpec) (names []string) {
	var list []*ast.Field
	switch t := spec.Type.(type) {
	case *ast.StructType:
		list = t.Fields.List
	case *ast.InterfaceType:
		list = t.Methods.List
	}
	for _, member := range list {
		if member.Names == nil {
			names = append(names, spec.Name.Name+" embeds "+types.ExprString(member.Type))
		}
		for _, name := range member.Names {
			names = append(names, spec.Name.Name+"."+name.Name+" "+typeText(member.Type))
		}
	}
	return names
}

func typeText(t ast.Expr) string {
	if f, ok := t.(*ast.FuncType); ok {
		return "func" + signature(f)
	}
	return types.ExprString(t)
}

// signature leaves out the parameters' names, which may change.
func signature(f *ast.FuncType) string {
	list := func(fields *ast.FieldList) string {
		var each []string
		for i := 0; fields != nil && i < len(fields.List); i++ {
			each = append(each, slices.Repeat([]string{typeText(fields.List[i].Type)}, max(len(fields.List[i].Names), 1))...)
		}
		return "(" + strings.Join(each, ", ") + ")"
	}
	return list(f.Params) + strings.TrimSuffix(" "+list(f.Results), " ()")
}
