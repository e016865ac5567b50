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
// The two take turns, and the best middle tick of each counts.
func BenchmarkGoalBesideGDScript(b *testing.B) {
	godot, err := exec.LookPath("godot3-server")
	if err != nil {
		b.Skip("it needs Debian's godot3-server")
	}
	eachDesignerScript(b, func(name, source string) {
		b.Run(name, func(b *testing.B) {
			project, ours, theirs := godotProject(b, name), math.Inf(1), math.Inf(1)
			for b.Loop() {
				for range 3 {
					theirs, ours = min(theirs, godotTick(b, godot, project)), min(ours, ownTick(b, source))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours, "ns/Thing")
			b.ReportMetric(theirs, "ns/node")
			b.ReportMetric(theirs/ours, "times-faster")
		})
	})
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

func godotProject(b *testing.B, name string) string {
	read := func(path string) string {
		text, err := os.ReadFile(filepath.Join("testdata", path))
		if err != nil {
			b.Fatal(err)
		}
		return string(text)
	}
	folder := b.TempDir()
	for file, text := range map[string]string{
		"project.godot": "config_version=4\n",
		"crowd.gd":      read("godot/crowd.gd"),
		"script.gd":     read("godot/actor.gd") + read("designer/"+name+".gd"),
	} {
		if err := os.WriteFile(filepath.Join(folder, file), []byte(text), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	return folder
}

func godotTick(b *testing.B, godot, project string) (nanoseconds float64) {
	ctx, cancel := context.WithTimeout(b.Context(), time.Minute) // after an error in a script, Godot plays on
	defer cancel()
	command := exec.CommandContext(ctx, godot, "--path", project, "--fixed-fps", "60", "-s", "crowd.gd")
	command.Env = append(os.Environ(), "HOME="+project)
	out, _ := command.CombinedOutput()
	_, figure, _ := strings.Cut(string(out), "tick ")
	if _, err := fmt.Sscan(figure, &nanoseconds); err != nil || strings.Contains(string(out), "SCRIPT ERROR") {
		b.Fatalf("Godot said: %.2000s", out)
	}
	return nanoseconds
}
