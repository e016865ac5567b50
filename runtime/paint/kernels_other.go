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

func overRays(dst []uint32, stride int, rays []ray, s *shader, tint uint32) {
	overRaysGo(dst, stride, rays, s, tint)
}
