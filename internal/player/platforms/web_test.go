//go:build platforms

package platforms

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"diorama/assets"
	"diorama/internal/player/playertest"
)

func TestWebPlaysSavesAndReportsAPlay(t *testing.T) {
	p := foxTrot(t)
	b := newTab(t, p.export(t, "web"))
	b.restart()
	playFoxTrot(t, p, b, "web")

	downloads := t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: downloads})
	must(t, err)
	var reports []string
	b.key("ctrl", true)
	press(b, "F9")
	playertest.Until(t, b.printed.String, func() bool {
		reports, _ = filepath.Glob(filepath.Join(downloads, "Fox Trot *.playtest"))
		return reports != nil
	})
	keep(t, "web-reported", b.picture())
	report, err := os.ReadFile(reports[0])
	must(t, err)
	must(t, os.WriteFile(filepath.Join(build, "platforms", "web-report.playtest"), report, 0o644)) // to open in the editor, as the pictures are to look at
	must(t, os.WriteFile(reports[0], append(report, "rewind 100000\nexpect find('#title') && vars.best == 7\n"...), 0o644))
	p.diorama(t, "test", reports[0])
}

func TestWebIsSmall(t *testing.T) {
	file := filepath.Join(t.TempDir(), "game.zip")
	newProject(t, "platformer").diorama(t, "export", ".", "--for", "web", "-o", file)
	info, err := os.Stat(file)
	must(t, err)
	if t.Logf("the zip has %d bytes", info.Size()); info.Size() >= 10e6 {
		t.Fail()
	}
}

func TestWebPlaysInAFrameWithSoundAfterAClick(t *testing.T) {
	b := newTab(t, foxTrot(t).export(t, "web"))
	b.beforeLoad(`window.AudioContext = class extends AudioContext { constructor(o) { super(o); top.audio = this } }`)
	b.do(chromedp.Navigate(b.site + framePage))
	b.until(`frames[0].diorama?.firstFrameMs && window.audio?.state == "suspended"`)
	b.do(chromedp.MouseClickXY(30, 30))
	b.until(`audio.state == "running"`)
	press(b, "Down")
	press(b, "Return")
	await(t, b, func(x, _ int) bool { return x > 0 })
	if eval[float64](b, "scrollY") != 0 {
		t.Error("a key of the game has scrolled the page around it")
	}
	keep(t, "web-frame", b.picture())

	b.do(chromedp.MouseEvent(chromedp.MouseMoved, 620, 340))
	b.until(`frames[0].getComputedStyle(frames[0].full).visibility == "visible"`)
	b.do(chromedp.MouseClickXY(620, 340))
	b.until(`document.fullscreenElement`)
}

func TestWebTakesAGamepadThatIsPluggedInLater(t *testing.T) {
	b := newTab(t, foxTrot(t).export(t, "web"))
	b.beforeLoad(`window.pads = []; navigator.getGamepads = () => pads`)
	b.restart()
	b.until(`pads.push({id: "pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0],
		buttons: Array.from({length: 17}, (_, i) => ({pressed: i == 0, value: +(i == 0)}))})`)
	start := await(t, b, func(x, _ int) bool { return x > 0 })
	b.until(`pads[0].axes[0] = 1`)
	await(t, b, func(x, _ int) bool { return x > start+20 })
}

func TestWebShowsAStickOnAPhone(t *testing.T) {
	b := newTab(t, foxTrot(t).export(t, "web"))
	b.do(chromedp.EmulateViewport(840, 400, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(1.5)))
	b.restart()
	b.touch(image.Pt(780, 332)) // A, for less than a frame
	b.touch()
	start := await(t, b, func(x, _ int) bool { return x > 0 })
	b.touch(image.Pt(130, 316), image.Pt(780, 332)) // the stick to the right, and A
	await(t, b, func(x, _ int) bool { return x > start+20 })
	keep(t, "web-phone", b.picture())
}

func TestWebSaysWhenItHasLostItsGame(t *testing.T) {
	export := foxTrot(t).export(t, "web")
	pieces, _ := filepath.Glob(filepath.Join(export, "game-*"))
	must(t, os.Remove(pieces[0]))
	b := newTab(t, export)
	b.do(chromedp.Navigate(b.site + gamePage))
	b.until(`message.textContent.includes("is missing")`)
	keep(t, "web-lost", b.picture())
}

func TestWebOffersToStartAgainAfterTheGameQuits(t *testing.T) {
	b := newTab(t, foxTrot(t).export(t, "web"))
	b.restart()
	press(b, "q")
	b.until(`message.textContent == "The game has ended." && !again.hidden && getComputedStyle(cover).opacity == 1`)
	keep(t, "web-ended", b.picture())
}

func TestWebHashes(t *testing.T) {
	mustHashAlike(t, func(t *testing.T, p project, args []string) string {
		b := newTab(t, p.export(t, "web"))
		b.beforeLoad(fmt.Sprintf("window.diorama = {args: %s, files: {}}", asJSON(t, args)))
		for _, test := range p.playTests() {
			text, err := os.ReadFile(test)
			must(t, err)
			b.beforeLoad(fmt.Sprintf("diorama.files[%s] = new TextEncoder().encode(%s)", asJSON(t, filepath.Base(test)), asJSON(t, string(text))))
		}
		b.do(chromedp.Navigate(b.site + gamePage))
		return b.printed.Next(t, `(?s)(ok|FAIL) .*passed, \d+ failed`)[0]
	})
}

// frame is what the player tells its page about each frame.
type frame struct{ TickMs, ListMs, HandOverMs, DrawCalls, Things float64 }

// swarm brings the shooter to its peak of about 2,000 shots, once a key is pressed.
const swarm = `editor.add({flow: {wires: [{from: "key", to: "do"}], nodes: [{id: "key", kind: "event", event: "input.keyPressed"},
	{id: "do", kind: "script", body: 'find("#ship").get("health").hp = 1e9; runtime.spawn("core", {x: 480, y: 250});' +
		'for (let i = 0; i < 50; i++) runtime.spawn("gunner", {x: 19 * i, y: 20})'}]}})`

// BenchmarkBrowser plays each example for ten seconds with the mouse held. It reports the medians of the tenth of
// the frames that had the most Things. After the first frame nothing is shown, since without a GPU
// that would take the processor from the game.
func BenchmarkBrowser(b *testing.B) {
	for _, example := range assets.Examples() {
		b.Run(example.Name, func(b *testing.B) {
			p := newProject(b, example.Name)
			if example.Name == "shooter" {
				p.diorama(b, "edit", example.Scene, "--eval", swarm)
			}
			tab := newTab(b, p.export(b, "web"))
			time.Sleep(5 * time.Second) // for Chromium to finish starting, as a player's browser has
			tab.beforeLoad("window.diorama = {frames: []}")
			_, err := chromedp.Call(tab.ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
			must(b, err)
			tab.do(chromedp.Navigate(tab.site + gamePage))
			tab.until("diorama.firstFrameMs")
			counted, err := chromedp.Call(tab.ctx, performance.GetMetrics, struct{}{})
			must(b, err)
			for _, m := range counted.Metrics {
				if m.Name == "TaskDuration" {
					b.ReportMetric(m.Value*1e3, "first-frame-cpu-ms")
				}
			}
			tab.until("WebGL2RenderingContext.prototype.drawElements = WebGL2RenderingContext.prototype.clear = () => {}")
			press(tab, "Return")
			tab.do(chromedp.MouseEvent(chromedp.MouseMoved, 480, 250), chromedp.MouseEvent(chromedp.MousePressed, 480, 250, chromedp.ButtonLeft))
			tab.until(`document.querySelector("canvas").style.opacity = "0"`)
			tab.until("diorama.frames.at(-1).frame > 600")
			frames := eval[[]frame](tab, "diorama.frames.map(f => ({TickMs: f.tickMs, ListMs: f.listMs, HandOverMs: f.handOverMs, DrawCalls: f.drawCalls, Things: f.things}))")
			slices.SortStableFunc(frames, func(a, b frame) int { return int(a.Things - b.Things) })
			frames = frames[len(frames)*9/10:]
			report := func(unit string, of func(frame) float64) {
				var all []float64
				for _, f := range frames {
					all = append(all, of(f))
				}
				slices.Sort(all)
				b.ReportMetric(all[len(all)/2], unit)
			}
			report("things", func(f frame) float64 { return f.Things })
			report("tick-ms", func(f frame) float64 { return f.TickMs })
			report("list-ms", func(f frame) float64 { return f.ListMs })
			report("hand-over-ms", func(f frame) float64 { return f.HandOverMs })
			report("draw-calls", func(f frame) float64 { return f.DrawCalls })
			b.ReportMetric(eval[float64](tab, "diorama.firstFrameMs"), "first-frame-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
