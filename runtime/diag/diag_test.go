package diag

import "testing"

func TestOnlyALikelySlipGetsASuggestion(t *testing.T) {
	for word, want := range map[string]string{"maxHps": `try "maxHp"`, "MAXHP": `try "maxHp"`, "hq": `try "hp"`, "y": "", "speed": ""} {
		if got := Suggest(word, []string{"dt", "hp", "maxHp"}); got != want {
			t.Errorf("%s gets %q, want %q", word, got, want)
		}
	}
}

func TestASlipIsMeasuredInCharacters(t *testing.T) {
	for word, want := range map[string]string{"体力": "", "ключи": "", "монта": `try "монета"`} {
		if got := Suggest(word, []string{"hp", "очки", "монета"}); got != want {
			t.Errorf("%s gets %q, want %q", word, got, want)
		}
	}
}

func TestADiagnosticReadsAsPlaceCauseAndHint(t *testing.T) {
	d := Unknown("health", "field", "hq", []string{"hp"})
	d.Place = Place{File: "a.mms", Line: 4, Column: 9, Thing: "hero", Component: "poison", Member: "onTick", Node: "2.then.0", ScriptLine: 3}
	if want := `a.mms:4:9: error: hero, poison.onTick, step 2.then.0, line 3: health has no field "hq"; try "hp"`; d.String() != want {
		t.Errorf("got %s", d.String())
	}
}
