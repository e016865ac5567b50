package world

import (
	"math"
	"strconv"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// Encode spells what JSON lacks as a record with one "$" key, and doubles the "$" that starts any other key.
func Encode(v value.Value) value.Value {
	tag := func(key string, v value.Value) value.Value { return value.Record(value.M(key, v)) }
	switch n := v.Num(); {
	case !v.IsSet():
		return tag("$absent", value.Null())
	case v.Kind() == value.KindThing:
		return tag("$thing", value.Int(int(v.Thing())))
	case v.Kind() == value.KindColor:
		return tag("$color", value.Str(v.String()))
	case n-n != 0 || n == 0 && math.Signbit(n):
		return tag("$number", value.Str(strconv.FormatFloat(n, 'g', -1, 64)))
	}
	return mapParts(v, Encode, func(key string) string {
		if strings.HasPrefix(key, "$") {
			return "$" + key
		}
		return key
	})
}

var anyColor = field.New("color", field.TypeColor, "")

// Decode is the opposite of Encode.
func Decode(v value.Value) value.Value {
	if members := v.Members(); len(members) == 1 {
		switch inner := members[0].Value; members[0].Key {
		case "$absent":
			return value.Value{}
		case "$thing":
			return value.Thing(value.ThingID(inner.Int()))
		case "$color":
			color, _ := anyColor.Coerce(inner) // a bad one is absent, which no field takes
			return color
		case "$number":
			n, _ := strconv.ParseFloat(inner.Str(), 64)
			return value.Num(n)
		}
	}
	return mapParts(v, Decode, func(key string) string { return strings.TrimPrefix(key, "$") })
}

func mapParts(v value.Value, change func(value.Value) value.Value, rename func(string) string) value.Value {
	switch v.Kind() {
	case value.KindList:
		items := make([]value.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = change(item)
		}
		return value.List(items...)
	case value.KindRecord:
		members := make([]value.Member, v.Len())
		for i, m := range v.Members() {
			members[i] = value.M(rename(m.Key), change(m.Value))
		}
		return value.Record(members...)
	}
	return v
}
