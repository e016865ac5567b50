package builtin_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkGoalBesideBox2D lets 2,000 bodies fall into a heap here and in Box2D. The two take turns, and the best middle tick of each counts.
func BenchmarkGoalBesideBox2D(b *testing.B) {
	peer := filepath.Join(b.TempDir(), "heap")
	if out, err := exec.Command("c++", "-O2", "testdata/box2d/heap.cpp", "-lbox2d", "-o", peer).CombinedOutput(); err != nil {
		b.Skipf("it needs g++ and Debian's libbox2d-dev: %v\n%s", err, out)
	}
	w := onStage(b, heap(80)).World()
	start := w.Snapshot()
	var things strings.Builder
	for _, t := range w.Things()[1:] {
		shape := t.Component("collider").Values()
		kind := shape.Get("kind").Str()
		if t.Component("body") == nil {
			kind = "wall"
		}
		fmt.Fprintln(&things, kind, t.X, t.Y, shape.Get("width").Num(), shape.Get("height").Num())
	}
	theirTick := func() (took time.Duration) {
		command := exec.Command(peer)
		command.Stdin = strings.NewReader(things.String())
		out, _ := command.CombinedOutput()
		if _, err := fmt.Sscan(string(out), &took); err != nil {
			b.Fatalf("Box2D said: %s", out)
		}
		return took
	}
	ownTick := func() time.Duration {
		w.Restore(start)
		spans := make([]time.Duration, 180)
		for i := range spans {
			began := time.Now()
			w.Tick()
			spans[i] = time.Since(began)
		}
		slices.Sort(spans)
		return spans[len(spans)/2]
	}
	ours, theirs := time.Hour, time.Hour
	for b.Loop() {
		for range 3 {
			theirs, ours = min(theirs, theirTick()), min(ours, ownTick())
		}
	}
	b.ReportMetric(float64(ours), "ns/op")
	b.ReportMetric(float64(theirs), "ns/peer's")
	b.ReportMetric(float64(theirs)/float64(ours), "times-faster")
}
