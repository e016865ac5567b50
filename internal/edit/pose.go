package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// A Thing that gets another parent stays where it is in the world.

// placement is a value for each of poseKeys.
type placement struct {
	id     ID
	values [5]float64
}

var poseKeys = [5]string{"x", "y", "rotation", "scaleX", "scaleY"}

// posesUnder returns what Things must set to stay where they are under a new parent.
func (d *Document) posesUnder(things []*record.Thing, parent *node) (poses []placement, err error) {
	if parent == nil {
		return nil, errGone
	}
	for _, rec := range things {
		n := d.node(rec.ID)
		switch {
		case parent.within(n):
			return nil, fmt.Errorf("%s cannot move under itself", d.describe(n))
		case parent.blueprint != n.blueprint:
			return nil, errors.New("a Thing cannot move between a blueprint and the scene; copy and paste it")
		}
		t, above := d.preview.thing(n), d.preview.thing(parent)
		if n.parent == parent || t == nil || above == nil || t.Frame() != frameOf(t.Parent()) {
			continue // the last is a Thing pinned to the view, whatever its parent
		}
		if inverse, ok := frameOf(above).Invert(); ok {
			poses = append(poses, placement{rec.ID, decompose(inverse.Mul(t.Transform()), t.Rotation, t.ScaleX)})
		}
	}
	return poses, nil
}

// decompose returns the pose nearest to a transform. Of those that look alike, it takes the one nearest the old.
func decompose(m geom.Affine, oldRotation, oldScaleX float64) [5]float64 {
	across := geom.Vec{X: m.A, Y: m.B}
	scaleX := math.Copysign(across.Len(), oldScaleX)
	if scaleX == 0 {
		return [5]float64{m.X, m.Y, oldRotation, 0, geom.Vec{X: m.C, Y: m.D}.Len()}
	}
	rotation := oldRotation + math.Remainder(across.Mul(1/scaleX).Angle()-oldRotation, 360)
	return [5]float64{m.X, m.Y, rotation, scaleX, (m.A*m.D - m.B*m.C) / scaleX}
}

// poseAtHome serves a Thing that has got another parent in play. It returns what a part of its pose
// must be under its parent in the document, for it to stand as it does now.
func (p *Playthrough) poseAtHome(id ID, s slot) (v value.Value, moved bool) {
	n := p.doc.node(id)
	if n == nil || n.parent == nil || s.component != "" {
		return v, false
	}
	t, home, key := p.Thing(id), p.Thing(n.parent.thing.ID), slices.Index(poseKeys[:], s.spec.Name)
	if key < 0 || t == nil || t.Parent() == home || t.Frame() != frameOf(t.Parent()) {
		return v, false
	}
	if home = cmp.Or(home, p.doc.preview.thing(n.parent)); home == nil {
		return v, false
	}
	inverse, ok := frameOf(home).Invert()
	return value.Num(math.Round(decompose(inverse.Mul(t.Transform()), t.Rotation, t.ScaleX)[key]*1e9) / 1e9), ok
}

func (d *Document) setPoses(poses []placement) error {
	for _, p := range poses {
		for i, key := range poseKeys {
			s := slot{spec: record.Properties().Get(key)}
			old := d.node(p.id).read(s)
			if old.Expression || math.Abs(old.Value.Num()-p.values[i]) < 1e-9 {
				continue
			}
			if err := d.set(p.id, s, value.Num(math.Round(p.values[i]*1e9)/1e9)); err != nil {
				return err
			}
		}
	}
	return nil
}

// frameOf returns the transform from the space of a Thing's children to the world.
func frameOf(t *world.Thing) geom.Affine {
	if t.IsScene() {
		return geom.Shift(0, 0)
	}
	return t.Transform()
}
