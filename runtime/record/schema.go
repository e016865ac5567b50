package record

import (
	"diorama/runtime/field"
	"diorama/runtime/value"
)

var properties = field.Specs{
	field.String("name", "", "What refs and people call this Thing."),
	field.List("tags", field.String("tag", "", ""), "Words that selectors such as .enemy look for."),
	field.Number("x", 0, "Its centre, right of its parent's."),
	field.Number("y", 0, "Its centre, below its parent's."),
	field.Number("rotation", 0, "Degrees clockwise."),
	field.Number("scaleX", 1, "How much wider it is drawn.").By(0.01),
	field.Number("scaleY", 1, "How much taller it is drawn.").By(0.01),
	field.Color("color", "white", "Multiplies its look.").Titled("Colour"),
	field.Boolean("visible", true, "Whether it and its children are drawn."),
	field.Number("layer", 0, "Higher layers are drawn in front.").By(1),
}

// Properties describes what every Thing has, in the order that files hold it.
// A name or a tag is never an expression.
func Properties() field.Specs { return properties }

var settings = field.Specs{
	field.Integer("width", 960, "The width of the game's view.").Range(1, 16384),
	field.Integer("height", 540, "The height of the game's view.").Range(1, 16384),
	field.Color("background", "#1d2433", "The colour behind everything."),
	field.Boolean("pixelArt", false, "Enlarges the game only by whole multiples, so that all its pixels are one size."),
	field.Boolean("touchControls", false, "Shows a stick and buttons on a touch screen. They act as the first gamepad."),
	field.New("icon", field.TypeImage, "The picture for the game's window, program and web page."),
	field.Record("overview", "The part of the world that is shown, in place of the width and height, while there is no camera. An import of a large map sets it.",
		field.Integer("x", 0, "Its left edge."), field.Integer("y", 0, "Its top edge."),
		field.Integer("width", 0, "Its width; 0 for no overview.").Range(0, 16384), field.Integer("height", 0, "Its height.").Range(0, 16384)).Rare(),
	field.Record("inputs", "Names for groups of keys, usable wherever a key is."),
	field.List("persist", field.String("variable", "", ""), "The variables that outlast a restart or a change of scene."),
}

// Settings describes a scene's settings, in the order that files hold them.
func Settings() field.Specs { return settings }

// Setting returns one of Settings coerced: the scene's own, else the project's, else its default.
// One that cannot be read counts as absent. The scene's inputs are laid over the project's one by one.
func (s *Scene) Setting(name string) value.Value {
	spec := settings.Get(name)
	v, layers := spec.Default, []value.Value{{}, s.Settings}
	if s.Project != nil {
		layers[0] = s.Project.Settings
	}
	for _, layer := range layers {
		given, err := spec.Coerce(layer.Fold(name))
		switch {
		case err != nil || !layer.Fold(name).IsSet():
		case spec.Name == "inputs":
			for _, m := range given.Members() {
				v = v.WithAt([]string{m.Key}, m.Value)
			}
		default:
			v = given
		}
	}
	return v
}
