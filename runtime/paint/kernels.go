package paint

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

// sampleNearestGo fills dst along a ray that stays inside the texture.
func sampleNearestGo(dst []uint32, t *texture, r ray) {
	for i := range dst {
		dst[i] = t.pix[r.v>>16*t.stride+r.u>>16]
		r.u, r.v = r.u+r.du, r.v+r.dv
	}
}

// sampleSmoothGo blends the four nearest pixels; those beyond the edge repeat it.
func sampleSmoothGo(dst []uint32, t *texture, r ray) {
	u, v := r.u-one/2, r.v-one/2
	for i := range dst {
		left, right := max(u>>16, 0), min(u>>16+1, t.width-1)
		above, below := max(v>>16, 0)*t.stride, min(v>>16+1, t.height-1)*t.stride
		across, down := uint64(u>>8&255), uint64(v>>8&255)
		dst[i] = gather(lerp(lerp(spread(t.pix[above+left]), spread(t.pix[above+right]), across),
			lerp(spread(t.pix[below+left]), spread(t.pix[below+right]), across), down))
		u, v = u+r.du, v+r.dv
	}
}

func lerp(a, b, part uint64) uint64 { return (a*(256-part) + b*part) >> 8 & lanes }
