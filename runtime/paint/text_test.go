package paint

import (
	"bytes"
	"image/color"
	"slices"
	"testing"

	"diorama/runtime/asset"
)

func written(text string, style TextStyle) []byte {
	style.Size, style.Color = 24, color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	return picture(200, 80, func(c *Canvas) { c.Text(text, pt(4, 4), style) }).Pix
}

func TestACombiningAccentSitsOnItsLetter(t *testing.T) {
	if !bytes.Equal(written("man\u0303ana", TextStyle{}), written("ma\u00f1ana", TextStyle{})) {
		t.Error("it is not drawn as the one letter is")
	}
}

func TestRightToLeftTextRunsLeftwardsAndJapaneseBreaksBeforeNoFullStop(t *testing.T) {
	order := func(text string, wrap float64) (lines [][]int) {
		for _, line := range (layoutKey{text, asset.BuiltinFont("mono"), wrap}).set().lines {
			var indexes []int
			for _, letter := range line.Letters {
				indexes = append(indexes, letter.Index)
			}
			lines = append(lines, indexes)
		}
		return lines
	}
	if got := order("אב 12", 0); !slices.Equal(got[0], []int{3, 4, 2, 1, 0}) {
		t.Errorf("from the left come the characters %v", got)
	}
	if got := order("こんに。ちは", 1.9); !slices.Equal(got[0], []int{0, 1}) || !slices.Equal(got[1], []int{2, 3, 4}) {
		t.Errorf("the lines are %v", got)
	}
}

func TestOnlyAnAuthorsMarkupChangesTheStyle(t *testing.T) {
	const text = "a [b]b[/b] [color=red]c[/color] [x]"
	style := TextStyle{Size: 10}
	if plain, styled := Measure("a b c [x]", style), Measure(Styled(text), style); styled.X <= plain.X || styled.X > plain.X+1 {
		t.Errorf("with one bold letter it is %v wide, and plain %v", styled.X, plain.X)
	}
	if bytes.Equal(written(Styled("[color=red]c"), TextStyle{}), written("c", TextStyle{})) || Measure(text, style).X < 2*Measure("a b c [x]", style).X {
		t.Error("the colour is not drawn, or unstyled brackets are read")
	}
}

func TestUnwrittenLettersKeepTheirRoom(t *testing.T) {
	if !bytes.Equal(written("a typewriter", TextStyle{Wrap: 125, Unwritten: 8}), written("a\nty", TextStyle{})) {
		t.Error("the word does not start on the line where it will end")
	}
}

func TestAFallbackFontGivesTheLettersThatTheFirstLacks(t *testing.T) {
	sans, mono := asset.BuiltinFont(""), asset.BuiltinFont("mono")
	if chain := mono.Then(sans); chain != mono.Then(sans) || chain.Lacks("añ勇") != '勇' || Measure("i", TextStyle{Font: chain, Size: 1}) != Measure("i", TextStyle{Font: mono, Size: 1}) {
		t.Error("the chain is new each time, or does not start with its first font")
	}
}
