package record

import (
	"cmp"
	"path"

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
	field.Number("opacity", 1, "How much of it and of its children is seen. At 0 they take no clicks.").Range(0, 1).By(0.05),
}

// Properties describes what every Thing has, in the order that files hold it.
// A name or a tag is never an expression.
func Properties() field.Specs { return properties }

var surfaceKinds = []string{"nothing", "solid", "ledge", "ladder"}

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
	field.Record("theme", "The look and sound of panels, controls and dialogue boxes.",
		field.New("font", field.TypeFont, "The font of every text that names none."),
		field.Number("size", 20, "The height of the letters.").In("px").Range(1, 2048).By(1),
		field.Color("text", "white", "The colour of words."),
		field.Color("panel", "#161b2b", "The colour of panels and boxes."),
		field.Color("control", "#3f7de0", "The colour of buttons, and of what is filled or switched on."),
		field.Color("accent", "#ffd166", "The colour that marks the focus and a speaker's name."),
		field.Number("radius", 8, "How round the corners are.").In("px").Range(0, 1024).By(1).Titled("Corner radius"),
		field.New("panelImage", field.TypeImage, "A picture for panels and boxes, in place of their colour. Its corners keep their size."),
		field.New("controlImage", field.TypeImage, "The same for buttons."),
		field.Integer("border", 0, "How much of those pictures' edges is not stretched; 0 is a third.").In("px").Range(0, 1024).ZeroIs("a third"),
		field.New("moveSound", field.TypeSound, "The sound of moving the focus."),
		field.New("pressSound", field.TypeSound, "The sound of pressing or choosing.")),
	field.List("fallbackFonts", field.New("font", field.TypeFont, ""), "The fonts to try, in order, for a letter that a text's own font lacks."),
	field.Record("inputs", "Names for groups of keys, usable wherever a key is."),
	field.List("persist", field.String("variable", "", ""), "The variables that outlast a restart or a change of scene."),
	field.Record("import", "The map that the scene was imported from, and what importing it again goes by.",
		field.New("map", field.TypeFile, "The Tiled or LDtk file."),
		field.List("collisions", field.Record("collision", "A part of the map that collides otherwise than the import took it to.",
			field.String("layer", "", "The name of its layer."),
			field.String("class", "", "Its class or IntGrid value, if it has one."),
			field.Enum("takenFor", surfaceKinds, "What the import took it for."),
			field.Enum("is", surfaceKinds, "What it is.")), "What was changed."),
		field.List("blueprints", field.Record("class", "A class of objects.",
			field.String("class", "", "Its name in the map."),
			field.New("blueprint", field.TypeBlueprint, "What its objects are instances of; with none, they look as in the map.")), "What classes become."),
		field.String("last", "", "What the last import made, packed, which tells the map's changes from those made since.")).Hide(),
}

// Settings describes a scene's settings, in the order that files hold them.
func Settings() field.Specs { return settings }

// Setting returns one of Settings coerced: the scene's own, else the project's, else its default. Its paths start from the
// scene's folder. One that cannot be read counts as absent. The scene's inputs and theme are laid over the project's, member by member.
func (s *Scene) Setting(name string) value.Value {
	spec := settings.Get(name)
	v, layers := spec.Default, []value.Value{{}, s.Settings.Fold(name)}
	if s.Project != nil {
		layers[0] = s.Project.Settings.Fold(name)
	}
	for i, layer := range layers {
		if !layer.IsSet() {
			continue
		}
		given, err := spec.Coerce(layer)
		if err != nil {
			continue
		}
		if i == 0 && s.ToRoot != "" && s.ToRoot != "." {
			given = s.fromRoot(spec, given)
		}
		switch spec.Name {
		case "inputs":
			v = withInputs(v, given)
		case "theme":
			for _, m := range given.Members() {
				if layer.Fold(m.Key).IsSet() {
					v = v.WithAt([]string{m.Key}, m.Value)
				}
			}
		default:
			v = given
		}
	}
	return v
}

// fromRoot returns a value of the project file with its paths as the scene would write them.
func (s *Scene) fromRoot(spec *field.Spec, v value.Value) value.Value {
	for _, member := range spec.Fields {
		v = v.With(member.Name, s.fromRoot(member, v.Get(member.Name)))
	}
	if !cmp.Or(spec.Of, spec).Type.IsPath() {
		return v
	}
	return v.MapLeaves(func(name value.Value) value.Value {
		if path.Ext(name.Str()) == "" || path.IsAbs(name.Str()) { // a built-in font has no ending
			return name
		}
		return value.Str(path.Join(s.ToRoot, name.Str()))
	})
}
