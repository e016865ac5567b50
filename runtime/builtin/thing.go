package builtin

import (
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[struct{}](world.Definition{
	ID: "thing", Category: basicsCategory, Icon: "thing", Always: true,
	Description: "What every Thing can do: move, turn, show, hide and go away.",
	Actions: []*world.Action{
		{Name: "moveTo", Description: "Jumps to a place, meeting nothing on the way.", Body: always(moveThingTo),
			Params: xy(0, "Relative to its parent.")},
		{Name: "moveBy", Description: "Moves by a distance.", Body: always(moveThingBy), Params: xy(0, "Pixels to move.")},
		{Name: "rotateTo", Description: "Turns to an angle.", Body: always(func(c *world.Call) { c.Thing.Rotation = c.Num("angle") }),
			Params: field.Specs{field.Number("angle", 0, "Degrees clockwise.").In("°")}},
		{Name: "scaleTo", Description: "Sets its scale.", Body: always(scaleThingTo), Params: xy(1, "1 is its own size.")},
		{Name: "lookAt", Description: "Turns its right side towards another Thing.", Body: always(lookAtThing),
			Params: otherParam("The Thing to face.")},
		{Name: "setOpacity", Description: "Sets how much of it, and of its children, is seen.", Params: opacityParam(),
			Body: always(func(c *world.Call) { c.Thing.Opacity = c.Num("opacity") })},
		{Name: "setColor", Label: "Set colour", Description: "Sets the colour that multiplies its look.",
			Body:   always(func(c *world.Call) { c.Thing.Color = c.Param("color").Color() }),
			Params: field.Specs{field.Color("color", "white", "White leaves its look as it is.").Titled("Colour")}},
		{Name: "show", Description: "Makes it visible.", Body: always(func(c *world.Call) { c.Thing.Visible = true })},
		{Name: "hide", Description: "Makes it and its children invisible.", Body: always(func(c *world.Call) { c.Thing.Visible = false })},
		{Name: "addTag", Description: "Gives it a tag.", Body: always(addThingTag), Params: tagParam()},
		{Name: "removeTag", Description: "Takes a tag away.", Body: always(removeThingTag), Params: tagParam()},
		{Name: "setEnabled", Description: "Switches one of its components on or off.", Body: always(enableComponent),
			Params: append(componentParam(), field.Boolean("enabled", true, "On or off."))},
		{Name: "attach", Label: "Attach component", Description: "Gives it a component, with those that it requires. One that it has stays as it is.",
			Body: always(attachComponent), Params: componentParam()},
		{Name: "detach", Label: "Detach component", Description: "Takes a component away, with those that require it.",
			Body: always(detachComponent), Params: componentParam()},
		castRayAction(),
		{Name: "destroy", Description: "Removes it and its children from the game.", Body: always(func(c *world.Call) { c.Thing.Destroy() })},
	},
	Conditions: []*world.Action{
		{Name: "hasTag", Description: "It has a tag.", Params: tagParam(),
			Body: asks(func(c *world.Call) bool { return c.Thing.HasTag(c.Str("tag")) })},
		{Name: "matches", Description: "It fits a selector.", Body: asks(thingMatches),
			Params: field.Specs{field.New("selector", field.TypeSelector, "Such as .enemy or #hero.")}},
		{Name: "isNear", Description: "Its centre is within a distance of another Thing's.", Body: asks(thingIsNear),
			Params: field.Specs{field.Ref("other", "The other Thing."), field.Number("distance", 100, "In pixels.").In("px").AtLeast(0)}},
		canSeeCondition(),
	},
	Events: []*world.Event{
		{Name: "clicked", Description: "The player clicked a painted pixel of it.", Payload: xy(0, "Where, in the world.")},
		{Name: "destroyed", Description: "It is about to leave the game."},
	},
}))

func tagParam() field.Specs { return field.Specs{field.String("tag", "", "The tag, without a dot.")} }

func componentParam() field.Specs {
	return field.Specs{field.String("component", "", "The component's id, such as mover.").Naming("component")}
}

func attachComponent(c *world.Call) {
	if _, err := c.Thing.Attach(c.Str("component"), value.Value{}); err != nil {
		c.Throw(err)
	}
}

func detachComponent(c *world.Call) {
	if err := c.Thing.Detach(c.Str("component"), world.Cascade); err != nil {
		c.Throw(err)
	}
}

func moveThingTo(c *world.Call) {
	c.Thing.X, c.Thing.Y = c.Num("x"), c.Num("y")
	c.Thing.Jumps++
}

func moveThingBy(c *world.Call) {
	t := c.Thing
	if x, y := t.X+c.Num("x"), t.Y+c.Num("y"); x-x == 0 && y-y == 0 {
		t.X, t.Y = x, y
	}
}

func scaleThingTo(c *world.Call) { c.Thing.ScaleX, c.Thing.ScaleY = c.Num("x"), c.Num("y") }

func lookAtThing(c *world.Call) {
	if way, ok := toOther(c); ok {
		c.Thing.Face(way)
	}
}

func thingIsNear(c *world.Call) bool {
	way, ok := toOther(c)
	return ok && way.Len() <= c.Num("distance")
}

func addThingTag(c *world.Call) {
	if tag := c.Str("tag"); tag != "" && !c.Thing.HasTag(tag) {
		c.Thing.SetTags(append(slices.Clip(c.Thing.Tags()), tag))
	}
}

func removeThingTag(c *world.Call) {
	if i := slices.Index(c.Thing.Tags(), c.Str("tag")); i >= 0 {
		c.Thing.SetTags(slices.Delete(slices.Clone(c.Thing.Tags()), i, i+1))
	}
}

func enableComponent(c *world.Call) {
	if err := c.Thing.SetEnabled(c.Str("component"), c.Param("enabled").Bool()); err != nil {
		c.Throw(err)
	}
}

func thingMatches(c *world.Call) bool {
	selector, err := c.World.Selector(c.Str("selector"))
	return err == nil && c.Thing.Matches(selector)
}

func opacityParam() field.Specs {
	return field.Specs{field.Number("opacity", 0, "0 is unseen, and 1 is opaque.").Range(0, 1).By(0.05)}
}
