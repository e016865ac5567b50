package paint

import "math"

// These are the inner loops in plain Go. They define the pixels: the vector versions give the same.
// Pixels are premultiplied, and a stride is the distance between rows.

const lanes = 0x00ff00ff00ff00ff

// spread puts a pixel's four channels into 16 bits each, and gather undoes that.
func spread(p uint32) uint64 { return (uint64(p) | uint64(p)<<24) & lanes }
func gather(w uint64) uint32 { return uint32(w | w>>24) }

// scale multiplies every channel by a/255, rounding to nearest.
func scale(p, a uint32) uint32 {
	w := spread(p)*uint64(a) + 0x0080008000800080
	return gather((w + w>>8&lanes) >> 8 & lanes)
}

func over(under, p uint32) uint32 { return p + scale(under, 255-p>>24) }

// multiply tints a pixel channel by channel.
func multiply(p, tint uint32) uint32 {
	w := uint64(p&255*(tint&255)) | uint64(p>>16&255*(tint>>16&255))<<16 |
		uint64(p>>8&255*(tint>>8&255))<<32 | uint64(p>>24*(tint>>24))<<48
	w += 0x0080008000800080
	return gather((w + w>>8&lanes) >> 8 & lanes)
}

func setBlockGo(dst []uint32, stride, width, height int, colour uint32) {
	for y := range height {
		row := dst[y*stride:][:width]
		for x := range row {
			row[x] = colour
		}
	}
}

func fillBlockGo(dst []uint32, stride, width, height int, colour uint32) {
	if colour>>24 == 255 {
		setBlockGo(dst, stride, width, height, colour)
		return
	}
	for y := range height {
		row := dst[y*stride:][:width]
		for x, under := range row {
			row[x] = over(under, colour)
		}
	}
}

func overBlockGo(dst []uint32, dstStride int, src []uint32, srcStride, width, height int, tint uint32) {
	for y := range height {
		row := dst[y*dstStride:][:width]
		for x, p := range src[y*srcStride:][:width] {
			if p == 0 {
				continue
			}
			if tint != white {
				p = multiply(p, tint)
			}
			if p < 255<<24 {
				p = over(row[x], p)
			}
			row[x] = p
		}
	}
}

// overRaysGo lays what a shader gives along each ray over one row.
func overRaysGo(dst []uint32, stride int, rays []ray, s *shader, tint uint32) {
	for y, r := range rays {
		row, u, v := dst[y*stride+int(r.x):][:r.count], r.u-s.u0, r.v-s.v0
		for x := range row {
			var p uint32
			switch s.kind {
			case nearest:
				p = s.pix[v>>16*s.stride+u>>16]
			case smooth:
				p = s.blended(u, v)
			case rounded:
				p = s.covered(u, v) * 0x01010101
			}
			if tint != white {
				p = multiply(p, tint)
			}
			row[x], u, v = over(row[x], p), u+s.du, v+s.dv
		}
	}
}

// blended mixes the four pixels around a place; those beyond the edge repeat it.
func (s *shader) blended(u, v int32) uint32 {
	left, right := max(u>>16, 0), min(u>>16+1, s.width-1)
	above, below := max(v>>16, 0)*s.stride, min(v>>16+1, s.height-1)*s.stride
	across, down := uint64(u>>8&255), uint64(v>>8&255)
	return gather(lerp(lerp(spread(s.pix[above+left]), spread(s.pix[above+right]), across),
		lerp(spread(s.pix[below+left]), spread(s.pix[below+right]), across), down))
}

// covered returns how much of a pixel, up to 255, the rounded box covers at a place from its middle.
func (s *shader) covered(u, v int32) uint32 {
	x, y := float32(max(max(u, -u)-s.coreX, 0)), float32(max(max(v, -v)-s.coreY, 0))
	distance := float32(math.Sqrt(float64(float32(x*x) + float32(y*y)))) // the conversions forbid fusing
	return uint32(min(max(s.rim-int32(distance), 0), one-1) >> 8)
}

func lerp(a, b, part uint64) uint64 { return (a*(256-part) + b*part) >> 8 & lanes }
