package builtin

import (
	"strconv"
	"testing"

	"diorama/runtime/value"
)

func TestAKeyIndexGivesWhatARecordDoesAndLeavesEarlierOnesAlone(t *testing.T) {
	var index keyIndex
	got, want := []value.Value{value.Record()}, []value.Value{value.Record()}
	for n := range 400 {
		from, key := n, strconv.Itoa(n%150)
		if n%90 == 89 { // as after a rewind
			from -= 5
		}
		if v := index.get(got[from], key); !v.Equal(want[from].Get(key)) {
			t.Fatalf("at step %d, %s is %s", n, key, v)
		}
		got, want = append(got, index.with(got[from], key, value.Int(n))), append(want, want[from].With(key, value.Int(n)))
	}
	if !value.List(got...).Equal(value.List(want...)) {
		t.Error("the records differ")
	}
}
