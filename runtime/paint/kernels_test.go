package paint

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

func randomPixel(rng *rand.Rand) uint32 {
	v := rng.Uint32()
	return asset.Premultiply(color.NRGBA{uint8(v), uint8(v >> 8), uint8(v >> 16), []uint8{0, 255, uint8(v >> 24)}[rng.IntN(3)]})
}

// randomPixels has runs of clear and of opaque pixels among mixed ones.
func randomPixels(rng *rand.Rand, count int) []uint32 {
	pix, mode := make([]uint32, count), 0
	for i := range pix {
		if rng.IntN(20) == 0 {
			mode = rng.IntN(3)
		}
		pix[i] = []uint32{randomPixel(rng), 0, rng.Uint32() | 255<<24}[mode]
	}
	return pix
}

func TestScalingAChannelRoundsToNearest(t *testing.T) {
	for v := range uint32(256) {
		for a := range uint32(256) {
			want := (2*v*a + 255) / 510 * 0x01010101
			if got, tinted := scale(v*0x01010101, a), multiply(v*0x01010101, a*0x01010101); got != want || tinted != want {
				t.Fatalf("%d × %d/255: scale %08x, multiply %08x, want %08x", v, a, got, tinted, want)
			}
		}
	}
}

func TestVectorBlendingGivesThePixelsOfPlainGo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		width, height := 1+rng.IntN(50), 1+rng.IntN(5)
		dstStride, srcStride := width+rng.IntN(9), width+rng.IntN(9)
		src, colour := randomPixels(rng, srcStride*(height-1)+width), randomPixel(rng)
		fast := randomPixels(rng, dstStride*(height-1)+width+rng.IntN(9))
		plain := slices.Clone(fast)
		kernel := rng.IntN(4)
		switch kernel {
		case 0:
			setBlock(fast, dstStride, width, height, colour)
			setBlockGo(plain, dstStride, width, height, colour)
		case 1:
			fillBlock(fast, dstStride, width, height, colour)
			fillBlockGo(plain, dstStride, width, height, colour)
		default:
			tint := []uint32{white, colour}[kernel-2]
			overBlock(fast, dstStride, src, srcStride, width, height, tint)
			overBlockGo(plain, dstStride, src, srcStride, width, height, tint)
		}
		if !slices.Equal(fast, plain) {
			t.Fatalf("kernel %d on %d×%d with %08x:\n%08x\nwant\n%08x", kernel, width, height, colour, fast, plain)
		}
	}
}

func TestVectorShadingGivesThePixelsOfPlainGo(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		size := geom.Vec{X: 1 + 40*rng.Float64(), Y: 1 + 40*rng.Float64()}
		s := boxShader(size, rng.Float64()*min(size.X, size.Y)/2)
		if kind := shaderKind(rng.IntN(3)); kind != rounded {
			s.kind, s.stride, s.u0, s.v0 = kind, s.width+rng.Int32N(3), int32(kind)*one/2, int32(kind)*one/2
			s.pix = randomPixels(rng, int(s.stride*(s.height-1)+s.width))
		}
		const stride = 50
		count, u, v := 1+rng.Int32N(40), rng.Int32N(s.width*one), rng.Int32N(s.height*one)
		s.du, s.dv = (rng.Int32N(s.width*one)-u)/count, (rng.Int32N(s.height*one)-v)/count
		rays := []ray{{u, v, rng.Int32N(9), count}, {}, {u, v, 2, rng.Int32N(count)}}
		fast, tint := randomPixels(rng, 2*stride+int(rays[2].x+rays[2].count)+rng.IntN(9)), []uint32{white, randomPixel(rng)}[rng.IntN(2)]
		plain := slices.Clone(fast)
		overRays(fast, stride, rays, &s, tint)
		if overRaysGo(plain, stride, rays, &s, tint); !slices.Equal(fast, plain) {
			t.Fatalf("shader %d along %+v:\n%08x\nwant\n%08x", s.kind, rays, fast, plain)
		}
	}
}

func TestARayHoldsJustThePlacesInsideItsShader(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 20000 {
		size, across := 1+rng.Int32N(9), (rng.Int32N(9)-4)*[]int32{1, one / 2, one + 1, 1 << 28}[rng.IntN(4)]
		place := (rng.Int64N(41)-20)*one/2 + rng.Int64N(5) - 2
		row := newTrack(float64(place), across, 0, size)
		for step := range int64(40) {
			at := place + step*int64(across)
			if got, want := step >= row.enters() && step < row.leaves(), at >= 0 && at < int64(size)*one; got != want {
				t.Fatalf("from %d by %d in %d pixels: step %d is inside: %v", place, across, size, step, got)
			}
		}
	}
}
