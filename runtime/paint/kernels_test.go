package paint

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"diorama/runtime/asset"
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
		fast := randomPixels(rng, dstStride*height+8)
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

func TestVectorSamplingGivesThePixelsOfPlainGo(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		tex := texture{width: 1 + rng.Int32N(40), height: 1 + rng.Int32N(40)}
		tex.stride = tex.width + rng.Int32N(3)
		tex.pix = randomPixels(rng, int(tex.stride*(tex.height-1)+tex.width))
		count := 1 + rng.Int32N(40)
		r := ray{u: rng.Int32N(tex.width * one), v: rng.Int32N(tex.height * one)}
		r.du, r.dv = (rng.Int32N(tex.width*one)-r.u)/count, (rng.Int32N(tex.height*one)-r.v)/count
		fast, plain := make([]uint32, count, count+7), make([]uint32, count)
		sampleNearest(fast, &tex, r)
		if sampleNearestGo(plain, &tex, r); !slices.Equal(fast, plain) {
			t.Fatalf("nearest along %+v:\n%08x\nwant\n%08x", r, fast, plain)
		}
		sampleSmooth(fast, &tex, r)
		if sampleSmoothGo(plain, &tex, r); !slices.Equal(fast, plain) {
			t.Fatalf("smooth along %+v:\n%08x\nwant\n%08x", r, fast, plain)
		}
	}
}
