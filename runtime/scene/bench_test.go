package scene_test

import (
	"fmt"
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/scene"
)

// crowd returns a scene of moving Things as the editor saves it, in the form that a name asks for.
func crowd(b *testing.B, things int, name string) []byte {
	var text strings.Builder
	for i := range things {
		fmt.Fprintf(&text, `{"name": "m%d", "x": %d, "y": %d, "components": [{"type": "mover", "fields": {"vx": %d, "vy": 1.5}}]},`, i, i%1280, i%720, i%240-120)
	}
	f := open(b, "a.json", `{"objects": [`+text.String()+`]}`)
	return scene.Marshal(f.Scene, f.registry, name)
}

func eachForm(b *testing.B, run func(b *testing.B, name string, data []byte)) {
	for _, form := range []string{"json", "mms"} {
		for _, things := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", form, things), func(b *testing.B) {
				b.ReportAllocs()
				run(b, "a."+form, crowd(b, things, "a."+form))
			})
		}
	}
}

func BenchmarkGoalReadScene(b *testing.B) {
	eachForm(b, func(b *testing.B, name string, data []byte) {
		for b.Loop() {
			if _, err := scene.Parse(name, data, builtin.NewRegistry()); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkGoalWriteScene(b *testing.B) {
	eachForm(b, func(b *testing.B, name string, data []byte) {
		f := open(b, name, string(data))
		for b.Loop() {
			scene.Marshal(f.Scene, f.registry, name)
		}
	})
}

func BenchmarkCheckScene(b *testing.B) {
	f := open(b, "a.json", string(crowd(b, 10_000, "a.json")))
	for b.Loop() {
		f.Check(f.registry)
	}
}
