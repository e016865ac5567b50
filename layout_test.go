package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers lists the packages that others are built on, lowest first. Each may import only those
// before it, and what is below its own folder.
var layers = strings.Fields(`runtime/diag runtime/exact runtime/geom runtime/value runtime/ref runtime/field runtime/record runtime/yarn runtime/table runtime/asset
	runtime/paint runtime/tile runtime/collide runtime/physics runtime/world runtime/space runtime/script runtime/flow
	runtime/uses runtime/builtin runtime/render runtime/mms
	runtime/scene runtime/play internal/edit ui/kit inspector flowgraph studio ui`)

func layerOf(folder string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return strings.HasPrefix(folder+"/", layer+"/") })
}

// imports returns what each package of the program imports, tests aside.
func imports(t *testing.T) map[string][]string {
	found := map[string][]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		folder := path.Dir(name)
		found[folder] = append(found[folder], "")
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			found[folder] = append(found[folder], imported)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// reaches reports whether a package imports something with a prefix, directly or through others of ours.
func reaches(all map[string][]string, folder, prefix string, seen map[string]bool) bool {
	seen[folder] = true
	return slices.ContainsFunc(all[folder], func(imported string) bool {
		ours, ok := strings.CutPrefix(imported, "diorama/")
		return strings.HasPrefix(imported, prefix) || ok && !seen[ours] && reaches(all, ours, prefix, seen)
	})
}

func TestImportsPointOneWay(t *testing.T) {
	for folder, list := range imports(t) {
		inRuntime := strings.HasPrefix(folder, "runtime/")
		if inRuntime && layerOf(folder) < 0 {
			t.Errorf("%s has no place among the layers", folder)
		}
		if slices.Contains([]string{"runtime", "util", "common"}, path.Base(folder)) {
			t.Errorf("%s needs a name that says what it does", folder)
		}
		for _, imported := range list {
			ours, ok := strings.CutPrefix(imported, "diorama/")
			if ok && (folder != "." && layerOf(ours) > layerOf(folder) && (layerOf(folder) >= 0 || layerOf(ours) > layerOf("internal/edit")) ||
				inRuntime && !strings.HasPrefix(ours, "runtime/")) {
				t.Errorf("%s must not import %s", folder, ours)
			}
		}
	}
}

func TestTheModelNeedsNoToolkit(t *testing.T) {
	all := imports(t)
	for folder, list := range all {
		isModel := strings.HasPrefix(folder, "runtime/") || strings.HasPrefix(folder, "internal/")
		if isModel && reaches(all, folder, "fyne.io/", map[string]bool{}) {
			t.Errorf("%s imports Fyne", folder)
		}
		if isModel && slices.Contains(list, "C") {
			t.Errorf("%s needs cgo", folder)
		}
		if slices.Contains(list, "fyne.io/fyne/v2/app") && folder != "ui/kit/display" {
			t.Errorf("%s imports fyne/app, which needs cgo; go through ui/kit/display", folder)
		}
	}
}

func TestTheBuildWithoutCgoLeavesOutTheToolkit(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS=darwin")
	packages, err := list.Output()
	if err != nil || !strings.Contains(string(packages), "diorama/internal/cli") || strings.Contains(string(packages), "fyne.io/") {
		t.Errorf("%v\n%s", err, packages)
	}
}

func TestThePlayerHoldsNoReaderOfWhatAnExportConverts(t *testing.T) {
	if reaches(imports(t), "internal/player/standalone", "diorama/internal/formats", map[string]bool{}) {
		t.Error("the player imports internal/formats")
	}
}
