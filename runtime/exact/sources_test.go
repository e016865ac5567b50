package exact

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// onlyShown matches the files of the runtime that make pixels and sound, which play never reads back.
// Of package paint, it does read colours and the size of text.
func onlyShown(file string) bool {
	if name, inPaint := strings.CutPrefix(file, "paint/"); inPaint {
		return name != "canvas.go" && name != "text.go"
	}
	return strings.HasPrefix(file, "render/") || strings.HasPrefix(file, "asset/") && file != "asset/font.go"
}

var inexact = regexp.MustCompile(`\bmath\.(A?(Sin|Cos|Tan|sin|cos|tan)h?|Atan2|Sincos|Exp\w*|Log(2|10|1p)?|Pow|Hypot|Cbrt|Erf\w*|L?[gG]amma)\b|\.(Norm|Exp)Float64\b`)

func TestPlayUsesNoFunctionThatDiffersBetweenProcessors(t *testing.T) {
	runtime := os.DirFS("..")
	err := fs.WalkDir(runtime, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || onlyShown(name) {
			return err
		}
		source, err := fs.ReadFile(runtime, name)
		for i, line := range strings.Split(string(source), "\n") {
			if found := inexact.FindString(line); found != "" {
				t.Errorf("runtime/%s:%d: use package exact in place of %s", name, i+1, found)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
