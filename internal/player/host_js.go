package player

import (
	"syscall/js"
	"time"

	"diorama/internal/sound"
	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/play/controls"
)

// page is the object that an export's loader.js makes.
var page = js.Global().Get("diorama")

func findDisplay() error { return nil }

func prepareHost(game *play.Game) {
	sound.AwaitFirstClick()
	// A page may be closed at any time once it is hidden. Events come between ticks.
	flush := js.FuncOf(func(js.Value, []js.Value) any {
		game.Flush()
		return nil
	})
	js.Global().Call("addEventListener", "pagehide", flush)
	js.Global().Get("document").Call("addEventListener", "visibilitychange", flush)
}

func hasOnlyTouch() bool {
	return js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
}

func touches() (fingers []controls.Finger) {
	list := page.Call("fingers")
	for i := 0; i < list.Length(); i += 3 {
		fingers = append(fingers, controls.Finger{ID: list.Index(i).Int(), At: geom.Vec{X: list.Index(i + 1).Float(), Y: list.Index(i + 2).Float()}})
	}
	return fingers
}

func frameDrawn(f figures) {
	ms := func(d time.Duration) float64 { return d.Seconds() * 1e3 }
	page.Call("drawn", ms(f.tick), ms(f.list), ms(f.handOver), f.drawCalls, f.things, f.frame)
}

func saveFile(name string, data []byte) (string, error) {
	page.Call("save", name, string(data))
	return name + ", among your downloads", nil
}

func tell(message string) { page.Call("fail", "The game has stopped: "+message+".") }
