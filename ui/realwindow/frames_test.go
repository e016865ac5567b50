//go:build unix

package realwindow

import (
	"image"
	"testing"
	"time"

	"diorama/assets"
)

// BenchmarkGoalFramesASecond plays each example at 1440×900, with the cards of a Thing showing, and counts the viewport's frames.
func BenchmarkGoalFramesASecond(b *testing.B) {
	subjects := map[string]string{"arena": "hero", "platformer": "fox", "tactics": "Knight", "shooter": "ship", "puppet": "star", "adventure": "hero", "cards": "hero"}
	for _, example := range assets.Examples() {
		b.Run(example.Name, func(b *testing.B) {
			w := newScreen(b, image.Pt(1440, 900), 1)
			w.write("../silent.conf", "") // the null device never waits, so mixing for it would take a whole core
			w.launch("example:" + example.Name)
			w.send("getwindowfocus", "windowsize", "100%", "100%")
			w.command(subjects[example.Name])
			w.find("Transform")
			w.key("F5")
			w.find("Stop")
			w.point(image.Pt(700, 300))
			w.key("Return")
			w.send("keydown", "Right")
			first, began := w.screen().Frames, time.Now()
			for b.Loop() {
				time.Sleep(4 * time.Second)
			}
			b.ReportMetric(float64(w.screen().Frames-first)/time.Since(began).Seconds(), "frames/s")
			b.ReportMetric(0, "ns/op")
		})
	}
}
