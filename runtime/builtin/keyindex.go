package builtin

import "diorama/runtime/value"

// keyIndex reads and adds to a record in a time that does not grow with its length. It is a cache of the last record that it saw.
type keyIndex struct {
	members []value.Member // the room behind them is its own
	places  map[string]int
}

// fewKeys is how many members are quicker to look through than to index.
const fewKeys = 32

func (x *keyIndex) follow(record value.Value) {
	if record.Same(value.Record(x.members...)) {
		return
	}
	x.members, x.places = record.Members(), make(map[string]int, record.Len())
	for n, m := range x.members {
		x.places[m.Key] = n
	}
}

// get is Value.Get.
func (x *keyIndex) get(record value.Value, key string) value.Value {
	if record.Len() <= fewKeys {
		return record.Get(key)
	}
	x.follow(record)
	if n, found := x.places[key]; found {
		return x.members[n].Value
	}
	return value.Value{}
}

// with is Value.With for a value that is set.
func (x *keyIndex) with(record value.Value, key string, v value.Value) value.Value {
	if record.Len() <= fewKeys {
		return record.With(key, v)
	}
	x.follow(record)
	if _, found := x.places[key]; found {
		x.members = record.With(key, v).Members()
	} else {
		x.places[key], x.members = len(x.members), append(x.members, value.M(key, v))
	}
	return value.Record(x.members...)
}
