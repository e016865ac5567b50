//go:build platforms

package exact

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

var fusedInstruction = regexp.MustCompile(`\((?:.*/)?runtime/([^:]+):(\d+)\)\s+FN?M(?:ADD|SUB)[DS]\s`)

// The compiler for arm64 fuses a product with a sum wherever it may, so what it leaves alone is safe everywhere.
func TestPlayHasNoFusedArithmetic(t *testing.T) {
	build := exec.Command("go", "build", "-gcflags=-S", "diorama/runtime/...")
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, assembly[max(0, len(assembly)-2000):])
	}
	seen, function := map[string]bool{}, ""
	for line := range strings.Lines(string(assembly)) {
		if name, _, starts := strings.Cut(line, " STEXT "); starts {
			function = name
		}
		if !strings.Contains(line, "\tF") {
			continue
		}
		found := fusedInstruction.FindStringSubmatch(line)
		if found == nil || seen[found[1]+found[2]] {
			continue
		}
		// Mod asks for math.FMA, which is exact on every platform.
		if seen[found[1]+found[2]] = true; !onlyShown(found[1]) && !strings.HasSuffix(function, "/exact.Mod") {
			t.Errorf("runtime/%s:%s: in %s, a product is fused with a sum; wrap it in float64(…)", found[1], found[2], function)
		}
	}
	if len(seen) == 0 {
		t.Error("not even the rasteriser's fused instructions were found, so the listing was misread")
	}
}
