//go:build platforms

package platforms

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"diorama/internal/player/playertest"
)

// tab is a Chromium of its own, with an export in a subfolder of a plain file server.
type tab struct {
	t       testing.TB
	ctx     context.Context
	site    string
	printed playertest.Log
	control bool
}

const (
	gamePage  = "/some folder/deep/"
	framePage = "/frame"
)

func newTab(t testing.TB, export string) *tab {
	files := http.NewServeMux()
	files.Handle("/", http.StripPrefix(gamePage, http.FileServer(http.Dir(export))))
	files.HandleFunc(framePage, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><body style="height: 3000px"><iframe src=%q width=640 height=360 allowfullscreen></iframe>`, gamePage)
	})
	server := httptest.NewServer(files)
	t.Cleanup(server.Close)

	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.Flag("use-gl", "angle"), chromedp.Flag("use-angle", "swiftshader-webgl"),
		chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("autoplay-policy", "document-user-activation-required"),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	b := &tab{t: t, ctx: ctx, site: server.URL}
	b.do(chromedp.EmulateViewport(960, 540))
	console := chromedp.Console(ctx)
	go func() {
		for message, err := range console {
			if err != nil {
				return
			}
			if message.Source == "" {
				fmt.Fprintln(&b.printed, message.Text)
			}
		}
	}()
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, steps...))
}

func eval[T any](b *tab, code string) T {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](code))
	must(b.t, err)
	return result
}

func (b *tab) until(code string) {
	b.t.Helper()
	playertest.Until(b.t, func() string { return code + ", after:\n" + b.printed.String() }, func() bool { return eval[bool](b, "!!("+code+")") })
}

// beforeLoad runs code in each page before its own scripts.
func (b *tab) beforeLoad(code string) {
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: code})
	must(b.t, err)
}

func asJSON(t testing.TB, v any) []byte {
	text, err := json.Marshal(v)
	must(t, err)
	return text
}

// restart loads the game's page, and waits until nothing covers the game.
func (b *tab) restart() {
	b.t.Helper()
	b.do(chromedp.Navigate(b.site + gamePage))
	b.until(`getComputedStyle(cover).visibility == "hidden"`)
}

func (b *tab) key(name string, down bool) {
	code := map[string]string{"Return": "Enter", "Right": "ArrowRight", "Down": "ArrowDown", "ctrl": "ControlLeft", "F9": "F9"}[name]
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Code: code, Key: code}
	if code == "" {
		event.Code, event.Key = "Key"+strings.ToUpper(name), "ж" // a key goes by its place, whatever it types
	}
	if down {
		event.Type = input.DispatchKeyEventTypeKeyDown
	}
	if name == "ctrl" {
		b.control = down
	}
	if b.control {
		event.Modifiers = int64(chromedp.ModifierCtrl)
	}
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, event)
	must(b.t, err)
}

// touch puts fingers on the screen, or with none lifts them.
func (b *tab) touch(fingers ...image.Point) {
	event := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}}
	for i, at := range fingers {
		event.Type = input.DispatchTouchEventTypeTouchStart
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: float64(at.X), Y: float64(at.Y), ID: new(float64(i))})
	}
	_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event)
	must(b.t, err)
}

func (b *tab) picture() image.Image {
	b.until(`!window.full || getComputedStyle(full).visibility == "hidden"`)
	data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	must(b.t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	must(b.t, err)
	return picture
}

func (b *tab) log() *playertest.Log { return &b.printed }
