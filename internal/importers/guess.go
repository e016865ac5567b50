package importers

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/value"
)

// The words that people name layers, classes, values and properties with. Two words may be one entry, and a plural counts too.
var (
	sceneryWords = strings.Fields(`decoration decor deco decorative decal detail scenery background backdrop bg back foreground fg parallax shadow shading
		overlay visual art sky cloud air empty none nothing no non not passable walkable flower bush plant foliage prop light`)
	areaWords = strings.Fields(`water lava acid poison fire spike hazard danger damage death kill pit trigger sensor zone area region
		checkpoint goal exit spawn coin gem pickup item collectible key`)
	actorWords  = strings.Fields(`player hero enemy npc`)
	ladderWords = strings.Fields(`ladder climb climbable rope vine`)
	ledgeWords  = strings.Fields(`oneway ledge semisolid jumpthrough jumpthru passthrough dropthrough`)
	switchWords = strings.Fields(`solid collision collide collider colliding collidable blocked blocking impassable`)
	solidWords  = append(strings.Fields(`wall obstacle block blocker barrier platform bound boundary boundaries`), switchWords...)
)

var wordPattern = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)

// wordsOf splits "OneWay_platforms2" into one, way and platforms, and adds each two in a row as one.
func wordsOf(name string) []string {
	words := wordPattern.FindAllString(name, 16)
	for i, count := 0, len(words); i < count; i++ {
		if words[i] = strings.ToLower(words[i]); i > 0 {
			words = append(words, words[i-1]+words[i])
		}
	}
	return words
}

func isAmong(word string, known []string) bool {
	return slices.Contains(known, word) || slices.Contains(known, strings.TrimSuffix(word, "s"))
}

func anyAmong(words, known []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return isAmong(word, known) })
}

// kindOfName returns what a name says of a thing, if anything.
func kindOfName(name string) Kind {
	switch words := wordsOf(name); {
	case anyAmong(words, sceneryWords):
		return Nothing
	case anyAmong(words, ladderWords):
		return Ladder
	case anyAmong(words, ledgeWords):
		return Ledge
	case anyAmong(words, areaWords), anyAmong(words, actorWords) && !anyAmong(words, solidWords):
		return Nothing
	case anyAmong(words, solidWords):
		return Solid
	}
	return ""
}

// collidingName is kindOfName for a name that can make a thing collide, but not stop it from doing so.
func collidingName(name string) Kind {
	if kind := kindOfName(name); kind != Nothing {
		return kind
	}
	return ""
}

// isArea reports whether a name is of something that a game wants to notice a touch of.
func isArea(name string) bool { return anyAmong(wordsOf(name), areaWords) }

// switchOf reads a switch, which may be given as a number or as text.
func switchOf(v value.Value) (on, isSwitch bool) {
	switch text := strings.TrimSpace(v.Str()); {
	case v.Kind() == value.KindBool:
		return v.Bool(), true
	case v.Kind() == value.KindNumber:
		return v.Num() != 0, true
	case hasWord(text, "true", "yes", "on", "y", "1"):
		return true, true
	default:
		return false, hasWord(text, "false", "no", "off", "n", "0")
	}
}

// plainName gives "oneway" for "is_One-Way".
func plainName(name string) string {
	return strings.TrimPrefix(strings.ToLower(strings.Join(wordPattern.FindAllString(name, 16), "")), "is")
}

// kindOfProperties returns what a thing's properties say of it, if anything.
func kindOfProperties(properties []property) Kind {
	var solid, special Kind
	floating := false
	for _, p := range properties {
		name := plainName(p.name)
		switch on, isSwitch := switchOf(p.value); {
		case on && isAmong(name, ladderWords):
			special = Ladder
		case on && (isAmong(name, ledgeWords) || name == "onewayplatform" || name == "onewaycollision"):
			special = cmp.Or(special, Ledge)
		case on && name == "sensor":
			return Nothing
		case name == "floating": // a static body that is jumped through from below
			floating = on
		case name == "bodytype" && hasWord(p.value.Str(), "static", "kinematic", "dynamic"), on && (isAmong(name, switchWords) || name == "wall"):
			solid = Solid
		case isSwitch && isAmong(name, switchWords):
			solid = cmp.Or(solid, Nothing)
		case isAmong(name, switchWords) || name == "collisiontype":
			solid = cmp.Or(kindOfName(p.value.Str()), solid)
		}
	}
	if floating && solid == Solid {
		solid = Ledge
	}
	return cmp.Or(special, solid)
}
