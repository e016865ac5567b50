package record

import (
	"strings"
	"testing"
)

func TestARenameThatSeveralFilesRememberCountsOnce(t *testing.T) {
	history := func(text string) (all []Rename) {
		for _, pair := range strings.Fields(text) {
			all = append(all, Rename{Kind: RenameVariable, From: pair[:1], To: pair[1:]})
		}
		return all
	}
	for _, c := range [][3]string{{"bc", "ab bc", "ab bc"}, {"ab bc", "ab", "ab bc"}, {"ab ba ab", "ab ba ab xy", "ab ba ab xy"}, {"xy", "ab", "xy ab"}} {
		s := &Scene{Included: []Included{{Scene: &Scene{Renames: history(c[0])}}}, Renames: history(c[1])}
		var got []string
		for _, r := range s.AllRenames() {
			got = append(got, r.From+r.To)
		}
		if strings.Join(got, " ") != c[2] {
			t.Errorf("%q gave %q", c, got)
		}
	}
}
