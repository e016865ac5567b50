// Package gpu draws a paint.Canvas's list with Ebitengine. Every drawing is an upright quad for one
// shader, and small images share one texture, so a frame is a few draw calls whatever it mixes.
package gpu

import (
	_ "embed"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
)

//go:embed drawing.kage
var shaderSource []byte

// kindStep sets a drawing's kind apart from an x in a texture, with which it shares a number.
const kindStep = 8192

// Painter keeps textures from frame to frame. It is for Ebitengine's Draw.
type Painter struct {
	shader   *ebiten.Shader
	textures textures
	outlines outlines

	target   *ebiten.Image
	texture  *ebiten.Image // that the waiting quads read; nil while none reads any
	vertices []ebiten.Vertex
	indices  []uint32
	calls    int
}

// New returns a Painter.
func New() (*Painter, error) {
	shader, err := ebiten.NewShader(shaderSource)
	return &Painter{shader: shader}, err
}

// Draw lays a frame over the target, and returns how many draw calls that took.
func (p *Painter) Draw(target *ebiten.Image, frame *paint.Canvas) (calls int) {
	p.target, p.calls = target, 0
	p.textures.beginFrame()
	for d := range frame.Drawings() {
		switch d.Kind {
		case paint.Solid:
			p.quad(d.Box, &geom.Affine{}, d, 0, 0, 0, 0)
		case paint.Rounded:
			p.quad(d.Box, &d.Place, d, 0, float32(d.Core.X), float32(d.Core.Y), float32(d.Rim))
		case paint.Outline:
			p.outline(d, d.Box, d.Edges)
		default:
			p.image(d, d.Image, &d.Place)
		}
	}
	p.flush()
	return p.calls
}

func (p *Painter) image(d *paint.Drawing, img *asset.Image, place *geom.Affine) {
	size := img.Size()
	if size.X > maxTextureSide || size.Y > maxTextureSide {
		p.imageInPieces(d)
		return
	}
	at := p.textures.find(img)
	if at == nil {
		if !p.textures.hasRoom(size) {
			p.flush()
			p.textures.makeRoom()
		}
		at = p.textures.add(img)
	}
	if p.texture != nil && p.texture != at.texture {
		p.flush()
	}
	p.texture = at.texture
	p.quad(d.Box, place, d, at.x, at.y, float32(size.X), float32(size.Y))
}

// imageInPieces draws an image that no texture can hold.
func (p *Painter) imageInPieces(d *paint.Drawing) {
	seen := d.Place.Bounds(paint.RectOf(d.Box))
	for y := 0; y < d.Image.Size().Y; y += maxTextureSide {
		for x := 0; x < d.Image.Size().X; x += maxTextureSide {
			if piece := image.Rect(x, y, x+maxTextureSide, y+maxTextureSide); seen.Overlaps(paint.RectOf(piece)) {
				place := geom.Shift(-float64(x), -float64(y)).Mul(d.Place)
				p.image(d, d.Image.Cut(piece), &place)
			}
		}
	}
}

// quad adds a box to the waiting quads. The four numbers are those that drawing.kage describes.
func (p *Painter) quad(box image.Rectangle, place *geom.Affine, d *paint.Drawing, first, second, third, fourth float32) {
	n := len(p.vertices)
	if n+4 > cap(p.vertices) {
		p.vertices = slices.Grow(p.vertices, 4)
	}
	p.vertices = p.vertices[:n+4]
	const unit = 1.0 / 255
	r, g, b, a := float32(d.Colour&255)*unit, float32(d.Colour>>8&255)*unit, float32(d.Colour>>16&255)*unit, float32(d.Colour>>24)*unit
	first += float32(d.Kind) * kindStep
	xs, ys := [2]float64{float64(box.Min.X), float64(box.Max.X)}, [2]float64{float64(box.Min.Y), float64(box.Max.Y)}
	for corner := range 4 {
		v, x, y := &p.vertices[n+corner], xs[corner&1], ys[corner>>1]
		v.DstX, v.DstY = float32(x), float32(y)
		v.SrcX, v.SrcY = float32(place.A*x+place.C*y+place.X), float32(place.B*x+place.D*y+place.Y)
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = r, g, b, a
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = first, second, third, fourth
	}
}

// flush draws the waiting quads.
func (p *Painter) flush() {
	quads := len(p.vertices) / 4
	if quads == 0 {
		return
	}
	for n := uint32(len(p.indices) / 6 * 4); len(p.indices) < 6*quads; n += 4 {
		p.indices = append(p.indices, n, n+1, n+2, n+1, n+3, n+2)
	}
	edges := p.outlines.upload()
	options := ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{p.texture, edges}}
	if p.texture == nil {
		options.Images[0] = edges
	}
	p.target.DrawTrianglesShader32(p.vertices, p.indices[:6*quads], p.shader, &options)
	p.vertices, p.texture = p.vertices[:0], nil
	p.calls++
}
