package paint

import (
	"math"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

// one is a whole pixel of an image in the fixed-point places that samples are taken at.
const one = 1 << 16

// sampler finds, for each pixel of the frame, its place in a shader.
type sampler struct {
	shader
	inverse geom.Affine // from a pixel's number to fixed-point places
}

type shaderKind uint8

const (
	nearest shaderKind = iota // an image's pixels, square
	smooth                    // an image's pixels, blended
	rounded                   // a white box with round corners
)

// shader gives a colour for each place within its width and height. The kernels read it.
type shader struct {
	pix                   []uint32
	stride, width, height int32
	du, dv                int32 // the step from one pixel of the frame to the next on its right
	u0, v0                int32 // the place from which it counts
	// A box is all that lies within rim of its core, and fades over the last pixel of that.
	coreX, coreY, rim int32
	kind              shaderKind
	image             *asset.Image // whose pixels pix is
}

// ray is the samples for one row of the frame: the first one's place and column, and their number.
type ray struct{ u, v, x, count int32 }

func imageShader(img *asset.Image, blend bool) shader {
	pix, stride := img.Pixels()
	s := shader{image: img, pix: pix, stride: int32(stride), width: int32(img.Size().X), height: int32(img.Size().Y)}
	if blend {
		s.kind, s.u0, s.v0 = smooth, one/2, one/2
	}
	return s
}

// boxShader returns a box, which must be at least a pixel each way, in the middle of a shader.
func boxShader(size geom.Vec, radius float64) shader {
	radius = max(radius, 0.5)
	width, height := int32(math.Ceil(size.X+1)), int32(math.Ceil(size.Y+1))
	return shader{kind: rounded, width: width, height: height, u0: width * one / 2, v0: height * one / 2,
		coreX: int32((size.X/2 - radius) * one), coreY: int32((size.Y/2 - radius) * one), rim: int32((radius + 0.5) * one)}
}

// shade records a shader within b, under m, which takes its places to the frame's pixels.
func (c *Canvas) shade(s shader, m geom.Affine, b box, tint uint32, opaque bool) {
	inverse, ok := m.Invert()
	middle := 0.5
	if s.kind == nearest {
		middle += 1.0 / 128 // settles samples that fall on a border between pixels alike all along a row
	}
	inverse = geom.Affine{A: one, D: one}.Mul(inverse).Mul(geom.Shift(middle, middle))
	corner := inverse.Apply(geom.Vec{X: float64(b.x0), Y: float64(b.y0)})
	if !ok || !(math.Abs(inverse.A)+math.Abs(inverse.B)+math.Abs(inverse.C)+math.Abs(inverse.D) < 1<<31 && math.Abs(corner.X)+math.Abs(corner.Y) < 1<<50) {
		return
	}
	s.du, s.dv = int32(math.Round(inverse.A)), int32(math.Round(inverse.B))
	made := sampler{s, inverse}
	c.ops = append(c.ops, op{kind: sampleOp, box: b, colour: tint, first: int32(len(c.samplers)),
		opaque: opaque && tint>>24 == 255 && made.fills(b)})
	c.samplers = append(c.samplers, made)
}

// draw lays the shader over b, which is within one band.
func (s *sampler) draw(dst surface, b box, tint uint32) {
	var room [bandHeight]ray
	rays, start := room[:b.y1-b.y0], s.inverse.Apply(geom.Vec{X: float64(b.x0), Y: float64(b.y0)})
	u, v := newTrack(start.X, s.du, s.inverse.C, s.width), newTrack(start.Y, s.dv, s.inverse.D, s.height)
	for y := range rays {
		first, last := max(0, u.enters(), v.enters()), min(int64(b.x1-b.x0), u.leaves(), v.leaves())
		if first < last {
			rays[y] = ray{u.after(first), v.after(first), int32(first), int32(last - first)}
		}
		u.place, v.place = u.place+u.down, v.place+v.down
	}
	overRays(dst.from(b.x0, b.y0), dst.stride, rays, &s.shader, tint)
}

// fills reports whether the image reaches every pixel of b.
func (s *sampler) fills(b box) bool {
	const margin = one / 8 // for the rounding of du and dv
	r := s.inverse.Bounds(Box(float64(b.x0), float64(b.y0), float64(b.x1-b.x0-1), float64(b.y1-b.y0-1))).Grow(margin)
	return b.x1-b.x0 < 2*margin && r.Min.X >= 0 && r.Min.Y >= 0 && r.Max.X < float64(s.width)*one && r.Max.Y < float64(s.height)*one
}

// track follows one coordinate of the places in a shader, from row to row of the frame.
type track struct {
	place, across, down int64 // at the row's start; the step to the next pixel; and to the next row
	// A row is inside from where it passes near to where it passes beyond. Both lie between two places.
	near, beyond, perStep float64
}

func newTrack(place float64, across int32, down float64, size int32) track {
	t := track{int64(math.Floor(place)), int64(across), int64(math.Round(down)), -0.5, float64(size)*one - 0.5, 1 / float64(across)}
	if across < 0 {
		t.near, t.beyond = t.beyond, t.near
	} else if across == 0 {
		t.perStep = 1 << 18 // so that half a place outside is more steps than any row has
	}
	return t
}

func (t *track) enters() int64 { return t.reaches(t.near) }
func (t *track) leaves() int64 { return t.reaches(t.beyond) }

// reaches returns the first step of the row that is past a border, or less than 1 if the first is.
func (t *track) reaches(border float64) int64 {
	return int64(float64((border-float64(t.place))*t.perStep) + 1)
}

func (t *track) after(steps int64) int32 { return int32(t.place + steps*t.across) }
