//go:build !purego

package paint

import "golang.org/x/sys/cpu"

// Each of these checks its block against its slices, since the assembly cannot.

func setBlock(dst []uint32, stride, width, height int, colour uint32) {
	if !cpu.X86.HasAVX2 || width <= 0 || height <= 0 {
		setBlockGo(dst, stride, width, height, colour)
		return
	}
	_ = dst[(height-1)*stride+width-1]
	setAVX2(&dst[0], stride, width, height, colour)
}

func fillBlock(dst []uint32, stride, width, height int, colour uint32) {
	if !cpu.X86.HasAVX2 || width < 4 || height <= 0 {
		fillBlockGo(dst, stride, width, height, colour)
		return
	}
	_ = dst[(height-1)*stride+width-1]
	if colour>>24 == 255 {
		setAVX2(&dst[0], stride, width, height, colour)
	} else {
		fillAVX2(&dst[0], stride, width, height, colour)
	}
}

func overBlock(dst []uint32, dstStride int, src []uint32, srcStride, width, height int, tint uint32) {
	if !cpu.X86.HasAVX2 || width <= 0 || height <= 0 {
		overBlockGo(dst, dstStride, src, srcStride, width, height, tint)
		return
	}
	_, _ = dst[(height-1)*dstStride+width-1], src[(height-1)*srcStride+width-1]
	if tint == white {
		overAVX2(&dst[0], dstStride, &src[0], srcStride, width, height)
	} else {
		overTintedAVX2(&dst[0], dstStride, &src[0], srcStride, width, height, tint)
	}
}

// The sampling kernels hold every place within the texture, and write whole vectors: dst must have
// room for up to seven more pixels than its length.

func sampleNearest(dst []uint32, t *texture, r ray) {
	if !cpu.X86.HasAVX2 || len(dst) == 0 {
		sampleNearestGo(dst, t, r)
		return
	}
	dst = dst[:(len(dst)+7)&^7]
	nearestAVX2(&dst[0], len(dst), t, &r)
}

func sampleSmooth(dst []uint32, t *texture, r ray) {
	if !cpu.X86.HasAVX2 || len(dst) == 0 {
		sampleSmoothGo(dst, t, r)
		return
	}
	dst = dst[:(len(dst)+7)&^7]
	r.u, r.v = r.u-one/2, r.v-one/2
	smoothAVX2(&dst[0], len(dst), t, &r)
}

//go:noescape
func setAVX2(dst *uint32, stride, width, height int, colour uint32)

//go:noescape
func fillAVX2(dst *uint32, stride, width, height int, colour uint32)

//go:noescape
func overAVX2(dst *uint32, dstStride int, src *uint32, srcStride, width, height int)

//go:noescape
func overTintedAVX2(dst *uint32, dstStride int, src *uint32, srcStride, width, height int, tint uint32)

//go:noescape
func nearestAVX2(dst *uint32, count int, t *texture, r *ray)

//go:noescape
func smoothAVX2(dst *uint32, count int, t *texture, r *ray)
