package script

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkGoalBesideGDScript times each designer's script, and its twin in GDScript, on 10,000 Things.
// The two take turns, and the best middle tick of each counts. The last row sums the scripts up.
func BenchmarkGoalBesideGDScript(b *testing.B) {
	godot, err := exec.LookPath("godot3-server")
	if err != nil {
		b.Skip("it needs Debian's godot3-server")
	}
	var ratios []float64
	eachDesignerScript(b, func(name, source string) {
		b.Run(name, func(b *testing.B) {
			project := godotProject(b, name)
			ratios = append(ratios, beside(b, source, func() float64 {
				return peerTick(b, project, godot, "--path", project, "--fixed-fps", "60", "-s", "crowd.gd")
			}))
		})
	})
	if slices.Sort(ratios); len(ratios) > 1 {
		b.Run("all", func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			b.ReportMetric((ratios[(len(ratios)-1)/2]+ratios[len(ratios)/2])/2, "median-times-faster")
			b.ReportMetric(ratios[0], "least-times-faster")
		})
	}
}

// BenchmarkGoalBesideLuaJIT does the same for the script "bounce" and its twin in Lua.
func BenchmarkGoalBesideLuaJIT(b *testing.B) {
	luajit, err := exec.LookPath("luajit")
	if err != nil {
		b.Skip("it needs luajit")
	}
	beside(b, testdata(b, "designer/bounce.js"), func() float64 { return peerTick(b, b.TempDir(), luajit, "testdata/lua/crowd.lua") })
}

// beside reports how many times faster a script ticks here than in a peer, and returns that.
func beside(b *testing.B, source string, peer func() float64) float64 {
	ours, theirs := math.Inf(1), math.Inf(1)
	for b.Loop() {
		for range 3 {
			theirs, ours = min(theirs, peer()), min(ours, ownTick(b, source))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours, "ns/Thing")
	b.ReportMetric(theirs, "ns/peer's")
	b.ReportMetric(theirs/ours, "times-faster")
	return theirs / ours
}

func ownTick(b *testing.B, source string) float64 {
	const things = 10_000
	w, _ := crowd(b, source, things, true)
	spans := make([]time.Duration, 20)
	for i := range spans {
		began := time.Now()
		w.Tick()
		spans[i] = time.Since(began)
	}
	slices.Sort(spans)
	return float64(spans[len(spans)/2]) / things
}

func testdata(b *testing.B, path string) string {
	text, err := os.ReadFile(filepath.Join("testdata", path))
	if err != nil {
		b.Fatal(err)
	}
	return string(text)
}

func godotProject(b *testing.B, name string) string {
	folder := b.TempDir()
	for file, text := range map[string]string{
		"project.godot": "config_version=4\n",
		"crowd.gd":      testdata(b, "godot/crowd.gd"),
		"script.gd":     testdata(b, "godot/actor.gd") + testdata(b, "designer/"+name+".gd"),
	} {
		if err := os.WriteFile(filepath.Join(folder, file), []byte(text), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	return folder
}

// peerTick runs a program that prints "tick" and the nanoseconds that a tick takes it for each Thing.
func peerTick(b *testing.B, home, program string, args ...string) (nanoseconds float64) {
	ctx, cancel := context.WithTimeout(b.Context(), time.Minute) // after an error in a script, Godot plays on
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Env = append(os.Environ(), "HOME="+home)
	out, _ := command.CombinedOutput()
	_, figure, _ := strings.Cut(string(out), "tick ")
	if _, err := fmt.Sscan(figure, &nanoseconds); err != nil || strings.Contains(string(out), "SCRIPT ERROR") {
		b.Fatalf("%s said: %.2000s", program, out)
	}
	return nanoseconds
}
