package builtin

import (
	"math"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[parallax](world.Definition{
	ID: "parallax", Category: lookCategory, Icon: "layers",
	Description: "Makes the Thing and its children seem far away, or near, as the camera moves, and can repeat them without end. Only their picture moves.",
	Fields: field.Specs{
		parallaxFactor("factorX", "across"),
		parallaxFactor("factorY", "up and down"),
		field.Boolean("repeatX", false, "Whether it repeats to the left and right."),
		field.Boolean("repeatY", false, "Whether it repeats above and below."),
		field.New("speed", field.TypeVector, "Pixels a second that it drifts by itself, as clouds do."),
		field.New("every", field.TypeVector, "How far apart its repeats are; 0 is its own size.").Rare(),
		field.Enum("restsAt", []string{"scene", "origin"}, "Where the camera looks when the Thing is drawn just where it stands: at the middle of the scene's frame, or at Origin.").Rare(),
		field.New("origin", field.TypeVector, "That point of the world.").Rare(),
		boxField("within", "The part of the world that its repeats cover. A size of 0 is all of it.").Rare(),
	},
	Look: world.Look{Backdrop: tells((*parallax).backdrop)},
}))

func parallaxFactor(name, way string) *field.Spec {
	return field.Number(name, 0.5, "How fast it passes "+way+": 1 is with the ground, less is further away, and 0 stays in view.").Range(-1000, 1000).By(0.05)
}

type parallax struct {
	factorX, factorY float64
	repeatX, repeatY bool
	speed, every     geom.Vec
	restsAt          string
	origin           geom.Vec
	within           value.Value
}

// backdrop shifts nothing in the editor, so that Things are picked and dragged where they are seen.
func (p *parallax) backdrop(i *world.Instance) world.Backdrop {
	b, w := world.Backdrop{RepeatX: p.repeatX, RepeatY: p.repeatY, Every: p.every, Within: rectOfRecord(p.within)}, i.Thing().World()
	if !w.Playing() {
		return b
	}
	b.Shift = p.speed.Mul(w.Time())
	view := w.View()
	if toWorld, _ := view.Invert(); w.Camera() != nil {
		middle := geom.Vec{X: math.Floor(w.Size().X / 2), Y: math.Floor(w.Size().Y / 2)}
		rest := middle
		if p.restsAt == "origin" {
			rest = p.origin
		}
		way := toWorld.Apply(middle).Sub(rest)
		b.Shift = b.Shift.Add(geom.Vec{X: float64(way.X * (1 - p.factorX)), Y: float64(way.Y * (1 - p.factorY))})
	}
	// By whole pixels of the view, as the camera moves.
	b.Shift = geom.Vec{X: math.Round(b.Shift.X*view.A) / view.A, Y: math.Round(b.Shift.Y*view.D) / view.D}
	return b
}
