package exact

import "math"

// wide is a number of about 106 bits, held as a sum in which lo is below the last bit of hi.
// The arithmetic is Dekker's, and needs numbers well inside the range of a float64.
type wide struct{ hi, lo float64 }

func widen(x float64) wide { return wide{hi: x} }

// sum is a + b with nothing lost.
func sum(a, b float64) wide {
	hi := a + b
	fromB := hi - a
	return wide{hi, (a - (hi - fromB)) + (b - fromB)}
}

// orderedSum is sum for an a that is zero or no smaller than b.
func orderedSum(a, b float64) wide {
	hi := a + b
	return wide{hi, b - (hi - a)}
}

// halves splits x into two numbers of 26 bits, whose products are exact.
func halves(x float64) (hi, lo float64) {
	spread := float64(x * (1<<27 + 1))
	hi = spread - (spread - x)
	return hi, x - hi
}

// product is a·b with nothing lost.
func product(a, b float64) wide {
	a1, a2 := halves(a)
	b1, b2 := halves(b)
	hi := float64(a * b)
	return wide{hi, mulAdd(a2, b2, mulAdd(a2, b1, mulAdd(a1, b2, mulAdd(a1, b1, -hi))))}
}

func (a wide) rounded() float64 { return a.hi + a.lo }

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return orderedSum(s.hi, s.lo+(a.lo+b.lo))
}

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	q := float64(a.hi / b.hi)
	p := product(q, b.hi)
	return orderedSum(q, float64(mulAdd(-q, b.lo, a.hi-p.hi-p.lo+a.lo)/b.hi))
}

func (a wide) sqrt() wide {
	root := math.Sqrt(a.hi)
	if root == 0 {
		return wide{}
	}
	square := product(root, root)
	return orderedSum(root, (a.hi-square.hi-square.lo+a.lo)/(root+root))
}

// series sums terms until they no longer count, for the tables. Term n, from 1 on, is the one
// before it times x and the fraction that ratio gives.
func series(first, x wide, ratio func(n int) (above, below int)) wide {
	total, term := first, first
	for n := 1; math.Abs(term.hi) > 0x1p-80*math.Abs(total.hi); n++ {
		above, below := ratio(n)
		term = term.mul(x).mul(widen(float64(above))).div(widen(float64(below)))
		total = total.add(term)
	}
	return total
}
