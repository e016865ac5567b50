package builtin_test

import (
	"strings"
	"testing"
)

func TestABarEmptiesQuietlyWhenItsThingIsDestroyed(t *testing.T) {
	for _, boss := range []string{"find('#boss')", "get('follow').target"} {
		s := onStage(t, at("boss", 0, 0, "Health { hp = 20 maxHp = 40 }")+
			at("gauge", 0, 0, `Follow.target("#boss") Bar { bind = "{`+boss+`.get('health').hp}" bindMax = "{`+boss+`.get('health').maxHp}" }`)+
			at("dial", 0, 0, `Follow.target("#boss") Slider { max = 40 bind = "{`+boss+`.get('health').hp}" }`), "bar.changed")
		const values = `[find('#gauge').get('bar').value, find('#gauge').get('bar').max, find('#dial').get('slider').value]`
		s.ticks(2).want(values, "[20,40,20]")
		s.do("boss", "thing.destroy", "").ticks(3).want(values, "[0,40,20]")
		s.wantHeard("3 gauge.changed(0)")
		end, last := s.ticks(1).Hash(), s.Frame()
		s.Seek(1)
		if s.Seek(last); s.Hash() != end || s.logged() != "" {
			t.Errorf("bound through %s, the hash goes from %s to %s, and the log says %q", boss, end, s.Hash(), s.logged())
		}
	}
}

func TestAFaultyBindingIsStillReported(t *testing.T) {
	for source, want := range map[string]string{
		"find('#nobody').x":                "error x1: TypeError: Cannot read property 'x'",
		"runtime.tick > 0 ? thing.x() : 1": "error x2: TypeError",
	} {
		if log := onStage(t, at("gauge", 0, 0, `Bar { bind = "{`+source+`}" }`)).ticks(3).logged(); !strings.Contains(log, want) {
			t.Errorf("%s logs %q", source, log)
		}
	}
}

func TestATextGoesOnQuietlyWhenItsThingIsDestroyed(t *testing.T) {
	const words = `"Boss {find('#boss').get('health').hp}"`
	s := onStage(t, at("boss", 0, 0, "Health { hp = 20 }")+at("sign", 0, 0, `Text { text = `+words+` } Button { label = `+words+` }`))
	const shown = `[find('#sign').get('text').shown, find('#sign').get('button').shown]`
	s.ticks(2).want(shown, `["Boss 20","Boss 20"]`)
	if s.do("boss", "thing.destroy", "").ticks(3).want(shown, `["Boss ","Boss "]`); s.logged() != "" {
		t.Error(s.logged())
	}
}

func TestAWrongNameInATextIsReportedAsItStarts(t *testing.T) {
	if log := onStage(t, at("sign", 0, 0, `Text { text = "{find('#nobody').x}" }`)).ticks(3).logged(); !strings.Contains(log, "error x1: TypeError") {
		t.Errorf("the log says %q", log)
	}
}
