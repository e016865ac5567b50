package sentence

import (
	"diorama/runtime/field"
)

// The groups of Operations.
const (
	arithmetic  = "Arithmetic"
	comparisons = "Comparisons"
	logic       = "And, or"
	chance      = "Random"
	things      = "Things"
	inputs      = "Inputs"
	texts       = "Text"
	clock       = "Time"
	tables      = "Tables"
	// Lists is the Group of the Operations on lists.
	Lists = "Lists"
)

const (
	number   = field.TypeNumber
	boolean  = field.TypeBoolean
	text     = field.TypeString
	thing    = field.TypeRef
	list     = field.TypeList
	anything = field.TypeData
)

func slot(name string, t field.Type, start string) Slot {
	return Slot{Spec: field.New(name, t, ""), Start: start}
}

func numbers(names ...string) (slots []Slot) {
	for _, name := range names {
		slots = append(slots, slot(name, number, "1"))
	}
	return slots
}

func pair(t field.Type, start string) []Slot { return []Slot{slot("a", t, start), slot("b", t, start)} }

func one(name string, t field.Type, start string) []Slot { return []Slot{slot(name, t, start)} }

// forEach returns the Slots of a list and of what is worked out for each of its items.
func forEach(name string, t field.Type, start string) []Slot {
	each := slot(name, t, start)
	each.Each = true
	return []Slot{slot("list", list, "[]"), each}
}

var (
	aList     = one("list", list, "[]")
	aSelector = one("selector", field.TypeSelector, "'*'")
	aKey      = one("key", field.TypeKey, "'Space'")
)

// operations is the table. Where the code of two would match, the first counts.
var operations = prepared([]*Operation{
	{Name: "add", Label: "Add", Group: arithmetic, words: "{a} + {b}", code: "$a + $b", Slots: numbers("a", "b"), Gives: number, Keywords: "plus"},
	{Name: "subtract", Label: "Subtract", Group: arithmetic, words: "{a} − {b}", code: "$a - $b", Slots: numbers("a", "b"), Gives: number, Keywords: "- minus"},
	{Name: "multiply", Label: "Multiply", Group: arithmetic, words: "{a} × {b}", code: "$a * $b", Slots: numbers("a", "b"), Gives: number, Keywords: "* times"},
	{Name: "divide", Label: "Divide", Group: arithmetic, words: "{a} ÷ {b}", code: "$a / $b", Slots: numbers("a", "b"), Gives: number, Keywords: "/ over"},
	{Name: "remainder", Label: "Remainder", Group: arithmetic, words: "the remainder of {a} over {b}", code: "$a % $b", Slots: numbers("a", "b"), Gives: number, Keywords: "% modulo"},
	{Name: "min", Label: "Smaller", Group: arithmetic, words: "the smaller of {a} and {b}", code: "Math.min($a, $b)", Slots: numbers("a", "b"), Gives: number, Keywords: "minimum least"},
	{Name: "max", Label: "Larger", Group: arithmetic, words: "the larger of {a} and {b}", code: "Math.max($a, $b)", Slots: numbers("a", "b"), Gives: number, Keywords: "maximum greatest"},
	{Name: "clamp", Label: "Keep between", Group: arithmetic, words: "{number} kept between {low} and {high}", code: "clamp($number, $low, $high)", Slots: numbers("number", "low", "high"), Gives: number},
	{Name: "lerp", Label: "Part of the way", Group: arithmetic, words: "from {from} to {to} by the share {share}", code: "lerp($from, $to, $share)", Slots: numbers("from", "to", "share"), Gives: number, Keywords: "blend mix"},
	{Name: "round", Label: "Round", Group: arithmetic, words: "{number} rounded", code: "Math.round($number)", Slots: numbers("number"), Gives: number},
	{Name: "floor", Label: "Round down", Group: arithmetic, words: "{number} rounded down", code: "Math.floor($number)", Slots: numbers("number"), Gives: number},
	{Name: "ceil", Label: "Round up", Group: arithmetic, words: "{number} rounded up", code: "Math.ceil($number)", Slots: numbers("number"), Gives: number},
	{Name: "abs", Label: "Without its sign", Group: arithmetic, words: "{number} without its sign", code: "Math.abs($number)", Slots: numbers("number"), Gives: number, Keywords: "absolute"},
	{Name: "sign", Label: "Sign", Group: arithmetic, words: "the sign of {number}", code: "Math.sign($number)", Slots: numbers("number"), Gives: number},
	{Name: "power", Label: "Power", Group: arithmetic, words: "{a} to the power {b}", code: "Math.pow($a, $b)", Slots: numbers("a", "b"), Gives: number, Keywords: "^ square"},
	{Name: "sqrt", Label: "Square root", Group: arithmetic, words: "the square root of {number}", code: "Math.sqrt($number)", Slots: numbers("number"), Gives: number},
	{Name: "sin", Label: "Sine", Group: arithmetic, words: "the sine of {radians}", code: "Math.sin($radians)", Slots: numbers("radians"), Gives: number, Keywords: "wave"},
	{Name: "cos", Label: "Cosine", Group: arithmetic, words: "the cosine of {radians}", code: "Math.cos($radians)", Slots: numbers("radians"), Gives: number},

	{Name: "below", Label: "Is below", Group: comparisons, words: "{a} is below {b}", code: "$a < $b", Slots: numbers("a", "b"), Gives: boolean, Keywords: "< less"},
	{Name: "above", Label: "Is above", Group: comparisons, words: "{a} is above {b}", code: "$a > $b", Slots: numbers("a", "b"), Gives: boolean, Keywords: "> greater more"},
	{Name: "atMost", Label: "Is at most", Group: comparisons, words: "{a} is at most {b}", code: "$a <= $b", Slots: numbers("a", "b"), Gives: boolean, Keywords: "<="},
	{Name: "atLeast", Label: "Is at least", Group: comparisons, words: "{a} is at least {b}", code: "$a >= $b", Slots: numbers("a", "b"), Gives: boolean, Keywords: ">="},
	{Name: "equals", Label: "Is", Group: comparisons, words: "{a} is {b}", code: "$a === $b", Slots: pair(anything, "0"), Gives: boolean, alike: true, Keywords: "same"},
	{Name: "differs", Label: "Is not", Group: comparisons, words: "{a} is not {b}", code: "$a !== $b", Slots: pair(anything, "0"), Gives: boolean, alike: true, Keywords: "!="},
	{Name: "missing", Label: "Is missing", Group: comparisons, words: "{value} is missing", code: "$value == null", Slots: one("value", anything, "null"), Gives: boolean, Keywords: "nothing null"},
	{Name: "exists", Label: "Exists", Group: comparisons, words: "{value} exists", code: "$value != null", Slots: one("value", anything, "null"), Gives: boolean, Keywords: "found"},

	{Name: "and", Label: "And", Group: logic, words: "{a} and {b}", code: "$a && $b", Slots: pair(boolean, "true"), Gives: boolean, Keywords: "both",
		needs: func(_ int, first, _ bool) bool { return first }},
	{Name: "or", Label: "Or", Group: logic, words: "{a} or {b}", code: "$a || $b", Slots: pair(boolean, "false"), Gives: boolean, Keywords: "either",
		needs: func(_ int, first, _ bool) bool { return !first }},
	{Name: "not", Label: "Not", Group: logic, words: "not {test}", code: "!$test", Slots: one("test", boolean, "false"), Gives: boolean},
	{Name: "choose", Label: "One or the other", Group: logic, words: "if {test} then {yes} else {no}", code: "$test ? $yes : $no",
		Slots: []Slot{slot("test", boolean, "true"), slot("yes", anything, "1"), slot("no", anything, "0")}, Gives: anything, follows: either,
		needs: func(slot int, first, _ bool) bool { return first == (slot == 1) }},
	{Name: "otherwise", Label: "If missing", Group: logic, words: "{value} or if that is missing {other}", code: "$value ?? $other",
		Slots: []Slot{slot("value", anything, "null"), slot("other", anything, "0")}, Gives: anything, follows: either, Keywords: "default",
		needs: func(_ int, _, missing bool) bool { return missing }},

	{Name: "random", Label: "Random number", Group: chance, words: "a random number from {from} to {to}", code: "random($from, $to)",
		Slots: []Slot{slot("from", number, "1"), slot("to", number, "10")}, Gives: number},
	{Name: "randomInt", Label: "Random whole number", Group: chance, words: "a random whole number from {from} to {to}", code: "randomInt($from, $to)",
		Slots: []Slot{slot("from", number, "1"), slot("to", number, "6")}, Gives: number, Keywords: "dice roll"},
	{Name: "chance", Label: "Percent chance", Group: chance, words: "a chance of {percent} in 100", code: "random(100) < $percent", Slots: one("percent", number, "50"), Gives: boolean, first: true},

	{Name: "distance", Label: "Distance", Group: things, words: "the distance from {from} to {to}", code: "distance($from, $to)",
		Slots: []Slot{slot("from", thing, "thing"), slot("to", thing, "thing")}, Gives: number},
	{Name: "find", Label: "Find a Thing", Group: things, words: "the first {selector}", code: "find($selector)", Slots: aSelector, Gives: thing},
	{Name: "closest", Label: "Closest Thing", Group: things, words: "the closest {selector}", code: "closest($selector)", Slots: aSelector, Gives: thing, Keywords: "nearest"},
	{Name: "findAll", Label: "All Things", Group: things, words: "every {selector}", code: "findAll($selector)", Slots: aSelector, Gives: list, follows: someThings},
	{Name: "has", Label: "Has a component", Group: things, words: "{thing} has {component}", code: "$thing.has($component)",
		Slots: []Slot{slot("thing", thing, "thing"), {Spec: field.String("component", "", "").Naming("component"), Start: "'health'"}}, Gives: boolean},

	{Name: "down", Label: "Key is held", Group: inputs, words: "{key} is held", code: "input.down($key)", Slots: aKey, Gives: boolean},
	{Name: "pressed", Label: "Key was pressed", Group: inputs, words: "{key} was just pressed", code: "input.pressed($key)", Slots: aKey, Gives: boolean},
	{Name: "axis", Label: "Push between two keys", Group: inputs, words: "the push from {negative} to {positive}", code: "input.axis($negative, $positive)",
		Slots: []Slot{slot("negative", field.TypeKey, "'Left'"), slot("positive", field.TypeKey, "'Right'")}, Gives: number},
	{Name: "pointerX", Label: "Pointer X", Group: inputs, words: "the pointer's x", code: "input.x", Gives: number, Keywords: "mouse"},
	{Name: "pointerY", Label: "Pointer Y", Group: inputs, words: "the pointer's y", code: "input.y", Gives: number, Keywords: "mouse"},

	{Name: "dt", Label: "Seconds per tick", Group: clock, words: "seconds per tick", code: "dt", Gives: number, Keywords: "delta"},
	{Name: "time", Label: "Seconds played", Group: clock, words: "seconds played", code: "runtime.time", Gives: number},
	{Name: "tick", Label: "Ticks played", Group: clock, words: "ticks played", code: "runtime.tick", Gives: number},

	{Name: "join", Label: "Join text", Group: texts, words: "{a} followed by {b}", code: "$a + $b",
		Slots: []Slot{slot("a", text, "''"), slot("b", anything, "''")}, Gives: text, Keywords: "+"},
	{Name: "text", Label: "As text", Group: texts, words: "{value} as text", code: "String($value)", Slots: one("value", anything, "0"), Gives: text},
	{Name: "decimals", Label: "With decimals", Group: texts, words: "{number} with {places} decimals", code: "$number.toFixed($places)", Slots: numbers("number", "places"), Gives: text},
	{Name: "upper", Label: "In capitals", Group: texts, words: "{text} in capitals", code: "$text.toUpperCase()", Slots: one("text", text, "''"), Gives: text},

	{Name: "count", Label: "Count", Group: Lists, words: "the count of {list}", code: "$list.length", Slots: aList, Gives: number, Keywords: "length size how many"},
	{Name: "sum", Label: "Sum", Group: Lists, words: "the sum over {list} of {amount}", code: "sum($list, it => $amount)", Slots: forEach("amount", number, "it"), Gives: number, Keywords: "total"},
	{Name: "filter", Label: "Filter", Group: Lists, words: "all of {list} where {test}", code: "$list.filter(it => $test)", Slots: forEach("test", boolean, "true"), Gives: list, follows: sameList},
	{Name: "findItem", Label: "Find in a list", Group: Lists, words: "the first of {list} where {test}", code: "$list.find(it => $test)", Slots: forEach("test", boolean, "true"), Gives: anything, follows: anItem},
	{Name: "any", Label: "Any in a list", Group: Lists, words: "{list} has one where {test}", code: "$list.some(it => $test)", Slots: forEach("test", boolean, "true"), Gives: boolean},
	{Name: "contains", Label: "List contains", Group: Lists, words: "{list} contains {item}", code: "contains($list, $item)",
		Slots: []Slot{slot("list", list, "[]"), slot("item", anything, "0")}, Gives: boolean},
	{Name: "sort", Label: "Sort", Group: Lists, words: "{list} sorted by {key}", code: "sortedBy($list, it => $key)", Slots: forEach("key", anything, "it"), Gives: list, follows: sameList, Keywords: "order"},
	{Name: "reverse", Label: "Reverse", Group: Lists, words: "{list} backwards", code: "$list.toReversed()", Slots: aList, Gives: list, follows: sameList},
	{Name: "shuffled", Label: "Shuffled copy", Group: Lists, words: "{list} shuffled", code: "shuffled($list)", Slots: aList, Gives: list, follows: sameList},
	{Name: "take", Label: "First few", Group: Lists, words: "the first {count} of {list}", code: "$list.slice(0, $count)",
		Slots: []Slot{slot("list", list, "[]"), slot("count", number, "3")}, Gives: list, follows: sameList},
	{Name: "concat", Label: "Join lists", Group: Lists, words: "{list} and then {more}", code: "$list.concat($more)",
		Slots: []Slot{slot("list", list, "[]"), slot("more", list, "[]")}, Gives: list, follows: sameList},
	{Name: "map", Label: "Each in a list", Group: Lists, words: "for each of {list} {part}", code: "$list.map(it => $part)", Slots: forEach("part", anything, "it"), Gives: list, follows: listOfLast},
	{Name: "pick", Label: "Pick at random", Group: Lists, words: "a random one of {list}", code: "pick($list)", Slots: aList, Gives: anything, follows: anItem},
	{Name: "pickByWeight", Label: "Pick by weight", Group: Lists, words: "a random one of {list} weighted by {weight}", code: "pick($list, it => $weight)",
		Slots: forEach("weight", number, "1"), Gives: anything, follows: anItem, Keywords: "loot"},
	{Name: "first", Label: "First", Group: Lists, words: "the first of {list}", code: "$list.at(0)", Slots: aList, Gives: anything, follows: anItem},
	{Name: "last", Label: "Last", Group: Lists, words: "the last of {list}", code: "$list.at(-1)", Slots: aList, Gives: anything, follows: anItem},
	{Name: "item", Label: "Item at a place", Group: Lists, words: "the item of {list} at {place}", code: "$list[$place]",
		Slots: []Slot{slot("list", list, "[]"), slot("place", number, "0")}, Gives: anything, follows: anItem, Keywords: "index"},
	{Name: "joinList", Label: "List as text", Group: texts, words: "{list} joined by {gap}", code: "$list.join($gap)",
		Slots: []Slot{slot("list", list, "[]"), slot("gap", text, "', '")}, Gives: text},

	{Name: "row", Label: "Row of a table", Group: tables, words: "the {table} row {row}", code: "row($table, $row)",
		Slots: []Slot{{Spec: field.String("table", "", "").Naming("table"), Start: "''"}, slot("row", anything, "''")}, Gives: field.TypeRecord, follows: aRow},

	// In a sentence a member is a word, but a wire needs a node to look into what it carries.
	{Name: "part", Label: "Field or member", Group: things, words: "{part} where it is {of}", code: "(it => $part)($of)", NodeOnly: true,
		Slots: []Slot{slot("of", anything, "thing"), {Spec: field.New("part", anything, ""), Start: "it", Each: true}}, Gives: anything, follows: last, Keywords: "get property column"},

	// These are only read, since those above say the same.
	{Name: "negate", words: "minus {number}", code: "-$number", Slots: numbers("number"), Gives: number},
	{Name: "looselyEquals", words: "{a} is {b}", code: "$a == $b", Slots: pair(anything, "0"), Gives: boolean, alike: true},
	{Name: "looselyDiffers", words: "{a} is not {b}", code: "$a != $b", Slots: pair(anything, "0"), Gives: boolean, alike: true},
	{Name: "includes", words: "{list} includes {item}", code: "$list.includes($item)", Slots: []Slot{slot("list", list, "[]"), slot("item", anything, "0")}, Gives: boolean},
})
