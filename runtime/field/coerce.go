package field

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// Coerce returns v in the one form that the field holds, or an error that names the field
// and the value. It does not know "=" expressions; see Authored for those.
func (s *Spec) Coerce(v value.Value) (value.Value, error) {
	coerced, err := s.coerce(v)
	if err == nil {
		return coerced, nil
	}
	name := s.Name
	if bad, ok := errors.AsType[*misfit](err); ok {
		name, v, err = name+bad.path, bad.v, bad.reason
	}
	if d, ok := errors.AsType[diag.Diagnostic](err); ok { // it has a hint, which stays apart
		d.Message = fmt.Sprintf("%s cannot be %s: %s", name, v, d.Message)
		return value.Value{}, d
	}
	return value.Value{}, fmt.Errorf("%s cannot be %s: %w", name, v, err)
}

// misfit is a fault deep inside a list or record.
type misfit struct {
	path   string
	v      value.Value
	reason error
}

func (m *misfit) Error() string { return m.reason.Error() }

func inside(step string, v value.Value, err error) error {
	if bad, ok := errors.AsType[*misfit](err); ok {
		return &misfit{step + bad.path, bad.v, bad.reason}
	}
	return &misfit{step, v, err}
}

func (s *Spec) coerce(v value.Value) (value.Value, error) {
	switch s.Type {
	case TypeNumber, TypeInteger:
		n, err := toNumber(v)
		return value.Num(s.Clamp(n)), err
	case TypeBoolean:
		return toBoolean(v)
	case TypeColor:
		return toColor(v)
	case TypeVector:
		return toVector(v)
	case TypeRef:
		return toRef(v)
	case TypeList:
		return s.toList(v)
	case TypeRecord:
		return s.toRecord(v)
	case TypeData:
		return v.Or(value.Null()), nil
	}
	text, err := s.toText(v)
	return value.Str(text), err
}

// Clamp fits a finite number to the field: whole if it is an integer, and within its range.
func (s *Spec) Clamp(n float64) float64 {
	lo, hi := s.Min, s.Max
	if s.Type == TypeInteger {
		n, lo, hi = math.Round(n), math.Ceil(lo), math.Floor(hi)
	}
	if n < lo {
		return lo
	}
	if n > hi {
		return hi
	}
	return n
}

var (
	decimal   = regexp.MustCompile(`^[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?$`)
	thousands = regexp.MustCompile(`^[+-]?[1-9]\d{0,2},\d{3}$`)
)

func toNumber(v value.Value) (float64, error) {
	n := v.Num()
	switch v.Kind() {
	case value.KindNumber:
	case value.KindBool:
		if v.Bool() {
			n = 1
		}
	case value.KindString:
		text := strings.ReplaceAll(strings.TrimSpace(v.Str()), "\u2212", "-")
		if thousands.MatchString(text) {
			return 0, fmt.Errorf("the comma is ambiguous; write %s or %s",
				strings.Replace(text, ",", "", 1), strings.Replace(text, ",", ".", 1))
		}
		if !decimal.MatchString(text) {
			return 0, errors.New("it needs a number")
		}
		n, _ = strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64) // too large gives an infinity
	default:
		return 0, errors.New("it needs a number")
	}
	if n-n != 0 {
		return 0, errors.New("it needs a finite number")
	}
	return n, nil
}

func toBoolean(v value.Value) (value.Value, error) {
	if v.Kind() == value.KindBool {
		return value.Bool(v.Bool()), nil
	}
	text, _ := plainText(v)
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "on", "1":
		return value.Bool(true), nil
	case "false", "no", "off", "0":
		return value.Bool(false), nil
	}
	return v, errors.New("it needs true or false")
}

func plainText(v value.Value) (string, error) {
	switch v.Kind() {
	case value.KindString:
		return v.Str(), nil
	case value.KindNumber:
		n, err := toNumber(v)
		return value.FormatNumber(n), err
	case value.KindBool, value.KindColor:
		return v.String(), nil
	}
	return "", errors.New("it needs text")
}

// toText serves every type that is held as a string.
func (s *Spec) toText(v value.Value) (string, error) {
	if v.Kind() == value.KindNull && s.Type != TypeString && s.Type != TypeText && s.Type != TypeEnum {
		return "", nil
	}
	text, err := plainText(v)
	switch {
	case err != nil:
	case s.Type == TypeEnum:
		return s.option(text)
	case s.Type == TypeSelector:
		err = ref.Check(text)
	case s.Type == TypeKey:
		text, _ = KeyName(text)
	case s.Type.IsPath():
		text = strings.ReplaceAll(text, `\`, "/")
	}
	return text, err
}

func (s *Spec) option(text string) (string, error) {
	if slices.Contains(s.Options, text) {
		return text, nil
	}
	for _, option := range s.Options {
		if strings.EqualFold(option, strings.TrimSpace(text)) {
			return option, nil
		}
	}
	return "", fmt.Errorf("it needs one of %s", strings.Join(s.Options, ", "))
}

func toVector(v value.Value) (value.Value, error) {
	x, y := v.Fold("x").Or(value.Num(0)), v.Fold("y").Or(value.Num(0))
	stray := func(m value.Member) bool { return !strings.EqualFold(m.Key, "x") && !strings.EqualFold(m.Key, "y") }
	if v.Kind() == value.KindList && v.Len() == 2 {
		x, y = v.Item(0), v.Item(1)
	} else if v.Kind() != value.KindRecord || slices.ContainsFunc(v.Members(), stray) {
		return v, errors.New("it needs {x, y} or [x, y]")
	}
	members := []value.Member{value.M("x", x), value.M("y", y)}
	for i, m := range members {
		n, err := toNumber(m.Value)
		if err != nil {
			return v, inside("."+m.Key, m.Value, err)
		}
		members[i].Value = value.Num(n)
	}
	return value.Record(members...), nil
}

func toRef(v value.Value) (value.Value, error) {
	switch {
	case v.Kind() == value.KindThing:
		return v, nil
	case v.IsNil(), v.Kind() == value.KindString && strings.TrimSpace(v.Str()) == "":
		return value.Null(), nil
	case v.Kind() == value.KindString:
		return v, ref.Check(v.Str())
	}
	return v, errors.New(`it needs a Thing, or a selector such as "#hero"`)
}

func (s *Spec) toList(v value.Value) (value.Value, error) {
	if v.Kind() != value.KindList {
		return v, errors.New("it needs a list")
	}
	if float64(v.Len()) > s.Max {
		return v, fmt.Errorf("it holds at most %s items", value.FormatNumber(s.Max))
	}
	if s.Of == nil {
		return v, nil
	}
	var items []value.Value // made at the first change, so a list that already fits is shared
	for i, item := range v.Items() {
		coerced, err := s.Of.coerce(item)
		if err != nil {
			return v, inside(fmt.Sprintf("[%d]", i), item, err)
		}
		if !coerced.Equal(item) {
			if items == nil {
				items = slices.Clone(v.Items())
			}
			items[i] = coerced
		}
	}
	if items == nil {
		return v, nil
	}
	return value.List(items...), nil
}

// toRecord gives every member, in order. A record that declares no fields takes any.
func (s *Spec) toRecord(v value.Value) (value.Value, error) {
	if v.Kind() != value.KindRecord {
		return v, errors.New("it needs a record")
	}
	if len(s.Fields) == 0 {
		return v, nil
	}
	members := s.zero().Members()
	for _, m := range v.Members() {
		i := s.Fields.Index(m.Key)
		if i < 0 {
			return v, diag.Unknown("it", "field", m.Key, s.Fields.Names())
		}
		coerced, err := s.Fields[i].coerce(m.Value)
		if err != nil {
			return v, inside("."+s.Fields[i].Name, m.Value, err)
		}
		members[i].Value = coerced
	}
	return value.Record(members...), nil
}
