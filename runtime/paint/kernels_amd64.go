//go:build !purego

package paint

import "golang.org/x/sys/cpu"

// The assembly checks nothing, and it writes a row's last vector whole, with the pixels past the
// row's end as they were. So each of these gives it only what fits in dst, and does the rest in Go.

// columns returns how many of a block's columns the assembly can take.
func columns(dst []uint32, stride, width, height int) int {
	switch {
	case !cpu.X86.HasAVX2 || width <= 0 || height <= 0:
		return 0
	case (height-1)*stride+(width+7)&^7 <= len(dst):
		return width
	}
	_ = dst[(height-1)*stride+width-1]
	return width &^ 7
}

func setBlock(dst []uint32, stride, width, height int, colour uint32) {
	n := columns(dst, stride, width, height)
	if n > 0 {
		setAVX2(&dst[0], stride, n, height, colour)
	}
	if n < width {
		setBlockGo(dst[n:], stride, width-n, height, colour)
	}
}

func fillBlock(dst []uint32, stride, width, height int, colour uint32) {
	n := columns(dst, stride, width, height)
	if n < 4 {
		n = 0
	} else if colour>>24 == 255 {
		setAVX2(&dst[0], stride, n, height, colour)
	} else {
		fillAVX2(&dst[0], stride, n, height, colour)
	}
	if n < width {
		fillBlockGo(dst[n:], stride, width-n, height, colour)
	}
}

func overBlock(dst []uint32, dstStride int, src []uint32, srcStride, width, height int, tint uint32) {
	n := columns(dst, dstStride, width, height)
	if n > 0 {
		if _ = src[(height-1)*srcStride+n-1]; tint == white {
			overAVX2(&dst[0], dstStride, &src[0], srcStride, n, height)
		} else {
			overTintedAVX2(&dst[0], dstStride, &src[0], srcStride, n, height, tint)
		}
	}
	if n < width {
		overBlockGo(dst[n:], dstStride, src[n:], srcStride, width-n, height, tint)
	}
}

func overRays(dst []uint32, stride int, rays []ray, s *shader, tint uint32) {
	n := 0
	if cpu.X86.HasAVX2 {
		for n < len(rays) && n*stride+int(rays[n].x+(rays[n].count+7)&^7) <= len(dst) {
			n++
		}
	}
	switch {
	case n == 0:
	case s.kind == nearest:
		nearestAVX2(&dst[0], stride, &rays[0], n, s, tint)
	case s.kind == smooth:
		smoothAVX2(&dst[0], stride, &rays[0], n, s, tint)
	default:
		roundedAVX2(&dst[0], stride, &rays[0], n, s, tint)
	}
	if n < len(rays) {
		overRaysGo(dst[n*stride:], stride, rays[n:], s, tint)
	}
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
func nearestAVX2(dst *uint32, stride int, rays *ray, rows int, s *shader, tint uint32)

//go:noescape
func smoothAVX2(dst *uint32, stride int, rays *ray, rows int, s *shader, tint uint32)

//go:noescape
func roundedAVX2(dst *uint32, stride int, rays *ray, rows int, s *shader, tint uint32)
