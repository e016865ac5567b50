package yarn

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/exact"
	"diorama/runtime/value"
)

// expression is a constant, a variable, or an operator or function with its operands.
type expression struct {
	constant value.Value
	variable string
	operator string
	operands []*expression
}

type function struct {
	arguments int
	call      func(r *Run, args []value.Value) value.Value
}

// maxTextBytes limits a text that is joined to itself again and again.
const maxTextBytes = 1 << 16

// arithmetic makes a function of so many numbers.
func arithmetic(arguments int, f func(r *Run, a, b float64) float64) function {
	return function{arguments, func(r *Run, args []value.Value) value.Value {
		return r.finite(f(r, r.number(args[0]), r.number(args[len(args)-1])))
	}}
}

func ofOne(f func(float64) float64) function {
	return arithmetic(1, func(_ *Run, a, _ float64) float64 { return f(a) })
}

func ofTwo(f func(a, b float64) float64) function {
	return arithmetic(2, func(_ *Run, a, b float64) float64 { return f(a, b) })
}

var functions = map[string]function{
	"visited":       {1, func(r *Run, a []value.Value) value.Value { return value.Bool(r.visits(a[0].Str()) > 0) }},
	"visited_count": {1, func(r *Run, a []value.Value) value.Value { return value.Int(r.visits(a[0].Str())) }},

	"random":             {0, func(r *Run, _ []value.Value) value.Value { return value.Num(r.Game.Random()) }},
	"random_range":       arithmetic(2, func(r *Run, a, b float64) float64 { return a + math.Floor(r.Game.Random()*(b-a+1)) }),
	"random_range_float": arithmetic(2, func(r *Run, a, b float64) float64 { return a + float64(r.Game.Random()*(b-a)) }),
	"dice":               arithmetic(1, func(r *Run, sides, _ float64) float64 { return 1 + math.Floor(r.Game.Random()*sides) }),

	"round": ofOne(math.RoundToEven), "floor": ofOne(math.Floor), "ceil": ofOne(math.Ceil), "int": ofOne(math.Trunc),
	"inc":     ofOne(func(n float64) float64 { return math.Floor(n) + 1 }),
	"dec":     ofOne(func(n float64) float64 { return math.Ceil(n) - 1 }),
	"decimal": ofOne(func(n float64) float64 { return n - math.Trunc(n) }),
	"round_places": ofTwo(func(n, places float64) float64 {
		return math.RoundToEven(n*exact.Pow(10, places)) / exact.Pow(10, places)
	}),
	"min": ofTwo(math.Min), "max": ofTwo(math.Max),

	"string":           {1, func(_ *Run, a []value.Value) value.Value { return value.Str(shown(a[0])) }},
	"format_invariant": {1, func(_ *Run, a []value.Value) value.Value { return value.Str(shown(a[0])) }},
	"bool": {1, func(_ *Run, a []value.Value) value.Value {
		return value.Bool(isTrue(a[0]) && !strings.EqualFold(a[0].Str(), "false"))
	}},
	"number": {1, func(r *Run, a []value.Value) value.Value {
		if n, err := strconv.ParseFloat(strings.TrimSpace(a[0].Str()), 64); err == nil {
			return r.finite(n)
		} else if a[0].Kind() == value.KindBool && a[0].Bool() {
			return value.Num(1)
		} else if a[0].Kind() == value.KindBool {
			return value.Num(0)
		}
		return value.Num(r.number(a[0]))
	}},
}

// Functions returns the names of those that expressions can call.
func Functions() []string { return slices.Sorted(maps.Keys(functions)) }

func checkCall(e *expression, line int) {
	f, known := functions[e.operator]
	if !known {
		d := diag.Unknown("the dialogue", "function", e.operator, Functions())
		d.Line = line
		panic(d)
	}
	if len(e.operands) != f.arguments {
		fail(line, "", "%s takes %d in its brackets, not %d", e.operator, f.arguments, len(e.operands))
	}
}

func (r *Run) evaluate(e *expression) value.Value {
	switch r.spend(); {
	case e.variable != "":
		return r.variable(e.variable)
	case e.operator == "":
		return e.constant
	}
	args := make([]value.Value, len(e.operands))
	for i, operand := range e.operands {
		args[i] = r.evaluate(operand)
	}
	if f, ok := functions[e.operator]; ok {
		return f.call(r, args)
	}
	a, b := args[0], args[len(args)-1]
	switch e.operator {
	case "not":
		return value.Bool(!isTrue(a))
	case "and":
		return value.Bool(isTrue(a) && isTrue(b))
	case "or":
		return value.Bool(isTrue(a) || isTrue(b))
	case "xor":
		return value.Bool(isTrue(a) != isTrue(b))
	case "==", "!=":
		same := a.Equal(b) || a.IsNil() && !isTrue(b) || b.IsNil() && !isTrue(a)
		return value.Bool(same == (e.operator == "=="))
	case "+":
		if a.Kind() == value.KindString || b.Kind() == value.KindString {
			return r.joined(a, b)
		}
	}
	return r.calculate(e.operator, r.number(a), r.number(b))
}

func (r *Run) joined(a, b value.Value) value.Value {
	text := shown(a.Or(value.Str(""))) + shown(b.Or(value.Str("")))
	if len(text) > maxTextBytes {
		fail(r.line, "", "this text is longer than %d bytes", maxTextBytes)
	}
	return value.Str(text)
}

func (r *Run) calculate(operator string, a, b float64) value.Value {
	switch operator {
	case "<":
		return value.Bool(a < b)
	case ">":
		return value.Bool(a > b)
	case "<=":
		return value.Bool(a <= b)
	case ">=":
		return value.Bool(a >= b)
	case "+":
		return r.finite(a + b)
	case "-":
		return r.finite(a - b)
	case "*":
		return r.finite(a * b)
	case "/":
		return r.finite(a / b)
	}
	return r.finite(math.Mod(a, b))
}

func (r *Run) finite(n float64) value.Value {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		fail(r.line, "", "this divides by 0, or gives a number that is too large")
	}
	return value.Num(n + 0) // adding 0 turns -0 into 0
}

// number takes a variable with no value for 0.
func (r *Run) number(v value.Value) float64 {
	if v.Kind() != value.KindNumber && !v.IsNil() {
		fail(r.line, "", "%s is not a number", v.JSON())
	}
	return v.Num()
}

func isTrue(v value.Value) bool {
	switch v.Kind() {
	case value.KindBool:
		return v.Bool()
	case value.KindNumber:
		return v.Num() != 0
	case value.KindString:
		return v.Str() != ""
	}
	return !v.IsNil()
}

// shown writes a value as Yarn Spinner does, with a number to at most six decimals.
func shown(v value.Value) string {
	switch n := v.Num(); {
	case v.Kind() == value.KindString:
		return v.Str()
	case v.Kind() == value.KindBool && v.Bool():
		return "True"
	case v.Kind() == value.KindBool:
		return "False"
	case v.IsNil() || v.Kind() == value.KindNumber && math.Abs(n) < 1e9:
		return value.FormatNumber(math.Round(n*1e6)/1e6 + 0)
	}
	return v.String()
}
