package builtin

import (
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file holds what the bodies of many built-ins share: their parameters, and their warnings.

// otherParty returns who called the running action, unless the Thing called it itself.
func otherParty(c *world.Call) *world.Thing {
	if c.Source == c.Thing {
		return nil
	}
	return c.Source
}

// always makes a Body for thing, game and input, which have no fields.
func always(run func(*world.Call)) *world.Body { return &world.Body{Run: run} }

// asks is always for a condition.
func asks(test func(*world.Call) bool) *world.Body {
	return always(func(c *world.Call) { c.Result = value.Bool(test(c)) })
}

func xy(initial float64, description string) field.Specs {
	return field.Specs{field.Number("x", initial, description), field.Number("y", initial, description)}
}

func xyParam(c *world.Call) geom.Vec { return geom.Vec{X: c.Num("x"), Y: c.Num("y")} }

func otherParam(description string) field.Specs { return field.Specs{field.Ref("other", description)} }

// toOther returns the way to the Thing in the parameter "other", and whether there is one.
func toOther(c *world.Call) (geom.Vec, bool) {
	other := c.Ref("other")
	if other == nil {
		return geom.Vec{}, false
	}
	return other.Position().Sub(c.Thing.Position()), true
}

// warn logs a warning at the running body.
func warn(c *world.Call, format string, args ...any) {
	c.Report(diag.Warningf(diag.Place{}, format, args...))
}

// isChosen reports whether a blueprint is chosen, and warns if not: a card that is half filled in is no error.
func isChosen(c *world.Call, blueprint string) bool {
	if blueprint == "" {
		warn(c, "no blueprint is chosen, so nothing is made")
	}
	return blueprint != ""
}
