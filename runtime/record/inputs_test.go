package record

import (
	"strings"
	"testing"

	"diorama/runtime/value"
)

func TestMoversKeepTheirKeysWhereASceneHasItsOwnUseForTheName(t *testing.T) {
	for _, c := range []struct {
		keys    string
		project *Project
		want    string
	}{
		{"X", nil, "X Space Up W PadA"},
		{"X PadB", nil, "X PadB"},
		{"X", &Project{}, "X"},
	} {
		s := New()
		s.Project, s.Settings = c.project, s.Settings.WithAt([]string{"inputs", "Jump"}, value.Strings(strings.Fields(c.keys)))
		steering, own := s.Inputs().Steering("jump").Keys, s.Inputs().Find("jump").Keys
		if strings.Join(steering, " ") != c.want || strings.Join(own, " ") != c.keys {
			t.Errorf("bound to %s, jump steers with %v and is %v to all else", c.keys, steering, own)
		}
	}
}
