package value

import "testing"

func TestNumbersMakesAnOrdinaryList(t *testing.T) {
	got := Numbers(3, func(i int) float64 { return float64(i) - 0.5 })
	if !got.Equal(List(Num(-0.5), Num(0.5), Num(1.5))) || got.JSON() != "[-0.5,0.5,1.5]" {
		t.Errorf("got %s", got.JSON())
	}
}
