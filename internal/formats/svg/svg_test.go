package svg

import (
	"image"
	"strings"
	"testing"
)

// drawings are of four squares in a row, each red, blue, half-clear red, or clear.
var drawings = map[string]string{
	`<path d="M0 0h20v10H0zm30 0 10 0 0 10-10 0z" fill="red"/>`:                                                                              "rr.r",
	`<path d="M0 0h30v10H0zM10 0h10v10H10z" fill="#f00" fill-rule="evenodd"/>`:                                                               "r.r.",
	`<path d="M0 5a5 5 0 1010 0 5 5 0 10-10 0M20 10Q25-10 30 10" fill="rgb(100%,0,0)"/>`:                                                     "r.r.",
	`<g transform="scale(10)"><line y1=".5" y2=".5" x2="4" stroke="hsl(240,100%,50%)" stroke-dasharray="1"/></g>`:                            "b.b.",
	`<style>.a,.z{fill:red} rect{fill:blue}</style><rect class="b a" width="10" height="10"/><rect x="10" width="25%" height="10"/>`:         "rb..",
	`<g style="display:none"><rect width="40" height="10"/></g><circle cx="35" cy="5" r="5" color="red" fill="currentColor"/>`:               "...r",
	`<g opacity=".5" fill="red"><rect width="20" height="10"/><rect width="10" height="10"/></g>`:                                            "hh..",
	`<clipPath id="c"><rect x="10" width="10" height="10"/></clipPath><rect width="40" height="10" fill="red" clip-path="url(#c)"/>`:         ".r..",
	`<mask id="m"><path d="M0 0h20v10H0" fill="#fff"/><path d="M0 0h10v10H0"/></mask><path d="M0 0h40v10H0" fill="red" mask="url(#m)"/>`:     ".r..",
	`<use xlink:href="#s" x="20" width="10" height="10" fill="blue"/><symbol id="s" viewBox="0 0 1 1"><rect width="1" height="1"/></symbol>`: "..b.",
	`<rect width="10" height="10" fill="red" transform="rotate(180 20 5)"/>`:                                                                 "...r",
	`<rect width="20" height="10" transform="scale(2 1)" fill="url(#g)"/><linearGradient id="g" href="#h" gradientUnits="userSpaceOnUse" x2="20"/>
		<linearGradient id="h"><stop offset=".25" stop-color="red"/><stop offset="25%" style="stop-color:blue"/></linearGradient>`: "rbbb",
}

func wrapped(body string) []byte {
	return []byte(`<?xml version="1.0" encoding="iso-8859-1"?><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 10" width="20">` + body + `</svg>`)
}

func TestShapesAreDrawnAsTheFormatSays(t *testing.T) {
	letters := map[uint32]string{0: ".", 0xff0000ff: "r", 0xffff0000: "b", 0x80000080: "h"}
	for body, want := range drawings {
		img, err := Read(wrapped(body))
		if err != nil || !Is(wrapped(body)) {
			t.Fatalf("%s: %v", body, err)
		}
		got := ""
		pix, stride := img.Pixels()
		for i := range 4 {
			got += letters[pix[2*stride+5*i+2]]
		}
		if got != want || img.Warnings() != nil {
			t.Errorf("%s gives %q and %q, want %q", body, got, img.Warnings(), want)
		}
	}
}

func TestSizesComeFromUnitsOrTheViewBox(t *testing.T) {
	for head, want := range map[string]image.Point{`width="1in" height="25.4mm"`: {96, 96}, `width="100%" viewBox="5 5 30 20"`: {30, 20}, `height="10" viewBox="0 0 4 1"`: {40, 10}} {
		if img, err := Read([]byte("\ufeff<svg " + head + "/>")); err != nil || img.Size() != want {
			t.Errorf("%s: %v", head, err)
		}
	}
}

func TestWhatIsNotDrawnIsTold(t *testing.T) {
	img, err := Read(wrapped(`<text>Hi</text><g filter="url(#f)"/><image/>`))
	if err != nil || len(img.Warnings()) != 3 {
		t.Errorf("got %v, %v", img, err)
	}
	for _, endless := range []string{`<g id="a"><use href="#a"/></g>`, `<clipPath id="c" clip-path="url(#c)"/><g clip-path="url(#c)"/>`, strings.Repeat("<g>", 999)} {
		if _, err := Read(wrapped(endless)); err != errTooMuch {
			t.Errorf("%.40s gives %v", endless, err)
		}
	}
}

func FuzzDrawingsAreReadOrRefused(f *testing.F) {
	for body := range drawings {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		if _, err := Read(wrapped(body)); err != nil && strings.Contains(err.Error(), "runtime error") {
			t.Error(err)
		}
	})
}
