package flowgraph

import (
	"slices"

	"diorama/runtime/geom"
)

// spot is what lies under the pointer. The zero spot is the empty canvas.
type spot struct {
	box    *box
	socket *socket
	row    *row    // its chip
	remedy *remedy // its button
	strand *strand
	part   part
}

// part is a place on a box that is no socket, chip or button.
type part uint8

const (
	partBody part = iota
	partGrip      // the corner by which a comment is resized
	partStop      // the corner where its breakpoint sits
)

// at returns what is at a point of the graph. Reach is how near counts as on a socket or a wire.
func (b *board) at(p geom.Vec, reach float64, l *look) spot {
	for _, box := range slices.Backward(b.boxes) {
		if found, hit := box.at(p, reach); hit {
			return found
		}
	}
	for _, s := range slices.Backward(b.strands) {
		if s.path.near(p, reach*0.6) {
			return spot{strand: s}
		}
	}
	for _, box := range slices.Backward(b.boxes) {
		switch {
		case !box.isFrame():
		case box.rect.Max.Sub(p).Len() < 1.5*reach:
			return spot{box: box, part: partGrip}
		case box.rect.Contains(p) && p.Y < box.rect.Min.Y+l.frameHead(box.title, box.rect.Size().X):
			return spot{box: box}
		}
	}
	return spot{}
}

func (b *box) at(p geom.Vec, reach float64) (spot, bool) {
	local := p.Sub(b.rect.Min)
	if b.isFrame() || !(geom.Rect{Max: b.extent()}).Grow(reach).Contains(local) {
		return spot{}, false
	}
	found := spot{box: b}
	for _, socket := range b.sockets {
		if distance := socket.at.Sub(local).Len(); distance < reach {
			found.socket, reach = socket, distance
		}
	}
	for i := range b.rows {
		if found.socket == nil && b.rows[i].chip.Contains(local) {
			found.row = &b.rows[i]
		}
	}
	for i := 0; b.note != nil && i < len(b.note.remedies); i++ {
		if found.socket == nil && b.note.remedies[i].button.Contains(local) {
			found.remedy = &b.note.remedies[i]
		}
	}
	switch {
	case found.socket != nil:
	case local.Len() < 7:
		found.part = partStop
	case !b.rect.Contains(p) && (b.note == nil || !b.note.rect.Contains(local)):
		return spot{}, false
	}
	return found, true
}
