//go:build !amd64 || purego

package paint

func setBlock(dst []uint32, stride, width, height int, colour uint32) {
	setBlockGo(dst, stride, width, height, colour)
}

func fillBlock(dst []uint32, stride, width, height int, colour uint32) {
	fillBlockGo(dst, stride, width, height, colour)
}

func overBlock(dst []uint32, dstStride int, src []uint32, srcStride, width, height int, tint uint32) {
	overBlockGo(dst, dstStride, src, srcStride, width, height, tint)
}

func sampleNearest(dst []uint32, t *texture, r ray) { sampleNearestGo(dst, t, r) }

func sampleSmooth(dst []uint32, t *texture, r ray) { sampleSmoothGo(dst, t, r) }
