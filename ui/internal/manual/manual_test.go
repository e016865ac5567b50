package manual

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/docs"
	"diorama/ui/kit/widgets/widgettest"
)

func open(t *testing.T) *Reader {
	var r *Reader
	widgettest.Open(t, 1100, 600, func() fyne.CanvasObject {
		r = NewReader(docs.Files)
		return r.Content
	})
	return r
}

func TestEveryLinkBetweenPagesLeadsSomewhere(t *testing.T) {
	r, links := open(t), 0
	for _, page := range r.pages {
		r.Open(page.file)
		for _, m := range r.view.laidOut().marks {
			file, anchor, _ := strings.Cut(m.link, "#")
			if m.link == "" || strings.Contains(file, "/") {
				continue
			}
			if links++; file == "" {
				r.current = page.file
			}
			r.Open(m.link)
			if _, found := r.view.laidOut().anchors[anchor]; file != "" && r.current != file || anchor != "" && !found {
				t.Errorf("%s links to %s, which is not there", page.file, m.link)
			}
		}
	}
	if links == 0 {
		t.Error("no link was followed")
	}
}

func TestEveryPictureShowsWithinThePage(t *testing.T) {
	r := open(t)
	for _, page := range r.pages {
		r.Open(page.file)
		shown := 0
		for _, m := range r.view.laidOut().marks {
			if m.picture != nil && m.box.Max.X <= r.view.width+0.5 {
				shown++
			}
		}
		if want := strings.Count(page.markdown, "](images/"); shown != want {
			t.Errorf("%s shows %d of its %d pictures", page.file, shown, want)
		}
	}
}

func TestALinkScrollsToItsHeading(t *testing.T) {
	r := open(t)
	r.Open("components.md#healthBar")
	if top := r.view.laidOut().anchors["healthbar"]; top == 0 || r.view.offset < top-1 || r.view.offset > top+1 {
		t.Errorf("the heading is at %v and the view at %v", top, r.view.offset)
	}
}

func TestASearchShowsTheWordOnItsPage(t *testing.T) {
	r := open(t)
	r.search("Initiative")
	marks := r.view.laidOut().marks
	i := slices.IndexFunc(marks, r.view.matches)
	if i < 0 || marks[i].box.Min.Y < r.view.offset || marks[i].box.Max.Y > r.view.offset+float64(r.view.Size().Height) {
		t.Errorf("%s shows no match", r.current)
	}
}

func TestBackReturnsToWhereALinkWasFollowed(t *testing.T) {
	r := open(t)
	r.Open("scripts.md")
	r.view.scrollTo(300)
	r.Open("components.md#health")
	if test.Tap(r.back); r.current != "scripts.md" || r.view.offset != 300 || !r.back.Disabled() {
		t.Errorf("back at %v of %s", r.view.offset, r.current)
	}
}

func TestAClickCopiesABlockOfCode(t *testing.T) {
	r := open(t)
	r.Open("dialogue.md")
	marks := r.view.laidOut().marks
	at := marks[slices.IndexFunc(marks, func(m mark) bool { return m.code != "" })].box.Center()
	test.TapAt(r.view, fyne.NewPos(float32(at.X), float32(at.Y)))
	if got := fyne.CurrentApp().Clipboard().Content(); !strings.HasPrefix(got, "title: Start\n---\n") || !strings.HasSuffix(got, "===") {
		t.Errorf("copied %q", got)
	}
}
