package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/diag"
)

// place is how far the panel is scrolled, in a way that holds for any Thing with the same cards. The zero place is the top.
type place struct {
	among []*section
	first *section // in view
	past  float32  // how far it is scrolled out of view
}

func (in *Inspector) placeNow() place {
	top := in.scroll.Offset.Y
	for _, s := range in.shown {
		if y := s.card.Position().Y; top > 0 && y+s.card.Size().Height > top {
			return place{slices.Clone(in.shown), s, top - y}
		}
	}
	return place{}
}

// returnTo scrolls to a place, or among other cards to the top.
func (in *Inspector) returnTo(p place) {
	if p.first == nil || len(p.among) != len(in.shown) || slices.ContainsFunc(p.among, func(s *section) bool { return !slices.Contains(in.shown, s) }) {
		in.scroll.ScrollToTop()
		return
	}
	in.scroll.Refresh()
	in.scroll.ScrollToOffset(fyne.NewPos(0, max(p.first.card.Position().Y+p.past, 0)))
}

// Reveal unfolds the card of a place, and scrolls to its row.
func (in *Inspector) Reveal(at diag.Place) {
	for _, s := range in.shown {
		if !strings.EqualFold(s.component, at.Component) {
			continue
		}
		s.card.SetFolded(false)
		top, bottom := s.card.Position().Y, s.card.Position().Y+s.card.MinSize().Height
		for _, row := range s.rows {
			if strings.EqualFold(row.Spec().Name, at.Member) && s.component != "" {
				s.card.Uncover(row)
				top += s.card.Body.Position().Y + row.Position().Y
				bottom = top + row.MinSize().Height
			}
		}
		in.scroll.Refresh()
		in.scroll.ScrollToOffset(fyne.NewPos(0, min(max(in.scroll.Offset.Y, bottom+12-in.scroll.Size().Height), top)))
	}
}

// RevealProject unfolds the card of the project file, and scrolls to it. It is among the scene's cards.
func (in *Inspector) RevealProject() {
	card := in.scene.game.card
	card.SetFolded(false)
	in.scroll.Refresh()
	in.scroll.ScrollToOffset(fyne.NewPos(0, card.Position().Y))
}
