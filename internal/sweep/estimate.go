package sweep

import "math"

// Estimate is the mean of a measure over the finished runs, with its 95% interval.
type Estimate struct {
	Count           int // the finished runs; with none there is no Mean
	Mean, Low, High float64
	// IsShare says that each run gave true or false. HasInterval is false for a single number.
	IsShare, HasInterval bool
}

// z is how many standard deviations hold 95% of a normal distribution.
const z = 1.959963984540054

func estimate(samples []float64, isShare bool) Estimate {
	e, n := Estimate{Count: len(samples), IsShare: isShare}, float64(len(samples))
	if n == 0 {
		return e
	}
	for _, x := range samples {
		e.Mean += x
	}
	e.Mean /= n
	e.Low, e.High, e.HasInterval = e.Mean, e.Mean, isShare || n > 1
	if isShare { // Wilson's
		middle, half := e.Mean+z*z/(2*n), z*math.Sqrt(e.Mean*(1-e.Mean)/n+z*z/(4*n*n))
		e.Low, e.High = (middle-half)/(1+z*z/n), (middle+half)/(1+z*z/n)
		if e.Mean == 0 {
			e.Low = 0
		} else if e.Mean == 1 {
			e.High = 1
		}
	} else if n > 1 {
		squares := 0.0
		for _, x := range samples {
			squares += (x - e.Mean) * (x - e.Mean)
		}
		half := student(n-1) * math.Sqrt(squares/(n-1)/n)
		e.Low, e.High = e.Mean-half, e.Mean+half
	}
	return e
}

// student is z for a deviation that was estimated with some degrees of freedom. From 6 on, a series is right to four digits.
func student(freedom float64) float64 {
	if few := []float64{12.7062, 4.30265, 3.18245, 2.77645, 2.57058}; int(freedom) <= len(few) {
		return few[int(freedom)-1]
	}
	const z2, z4 = z * z, z * z * z * z
	terms := []float64{(z2 + 1) / 4, (5*z4 + 16*z2 + 3) / 96, (3*z4*z2 + 19*z4 + 17*z2 - 15) / 384, (79*z4*z4 + 776*z4*z2 + 1482*z4 - 1920*z2 - 945) / 92160}
	t, power := 1.0, 1.0
	for _, term := range terms {
		power *= freedom
		t += term / power
	}
	return z * t
}
