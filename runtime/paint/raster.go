package paint

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

const (
	bandHeight  = 32      // rows drawn together: few enough to stay in a core's cache
	workPerCore = 1 << 18 // pixels that are worth waking another thread for
)

// surface is pixels to draw on.
type surface struct {
	pix    []uint32
	stride int
}

func (s surface) from(x, y int32) []uint32 { return s.pix[int(y)*s.stride+int(x):] }

// worker is one thread's scratch space.
type worker struct {
	scanner scanner
	cover   cover
}

// Render draws the frame over all of dst and returns it. If dst is nil or of another size, it
// returns a new image.
func (c *Canvas) Render(dst *image.RGBA) *image.RGBA {
	if dst == nil || dst.Rect != c.bounds {
		dst = image.NewRGBA(c.bounds)
	}
	if c.bounds.Empty() {
		return dst
	}
	// Every desktop processor is little-endian, so a pixel's bytes read as one word with red lowest.
	target := surface{pix: unsafe.Slice((*uint32)(unsafe.Pointer(&dst.Pix[0])), len(dst.Pix)/4), stride: dst.Stride / 4}
	threads := min(1+c.sortIntoBands()/workPerCore, len(c.bands), runtime.GOMAXPROCS(0))
	for len(c.workers) < threads {
		c.workers = append(c.workers, &worker{})
	}
	var next atomic.Int32
	var drawn sync.WaitGroup
	drawn.Add(len(c.bands))
	// Render waits for the bands and not for the threads, so one that starts late holds nothing up.
	// Such a thread finds no band left, and touches nothing.
	bands := len(c.bands)
	work := func(w *worker) {
		for band := int(next.Add(1)) - 1; band < bands; band = int(next.Add(1)) - 1 {
			c.drawBand(w, target, band)
			drawn.Done()
		}
	}
	for _, w := range c.workers[1:threads] {
		go work(w)
	}
	work(c.workers[0])
	drawn.Wait()
	return dst
}

// sortIntoBands lists each band's ops and returns about how many pixels they draw.
func (c *Canvas) sortIntoBands() (pixels int) {
	count := (c.bounds.Max.Y + bandHeight - 1) / bandHeight
	if cap(c.bands) < count {
		c.bands = make([][]int32, count)
	}
	c.bands = c.bands[:count]
	for i := range c.bands {
		c.bands[i] = c.bands[i][:0]
	}
	c.anyOpaque = false
	for i := range c.ops {
		if c.ops[i].kind == stretchOp {
			c.stampStretched(&c.ops[i])
		}
		b := c.ops[i].box
		c.anyOpaque = c.anyOpaque || c.ops[i].opaque
		pixels += int(b.x1-b.x0) * int(b.y1-b.y0)
		for band := b.y0 / bandHeight; band*bandHeight < b.y1; band++ {
			c.bands[band] = append(c.bands[band], int32(i))
		}
	}
	return pixels + c.bounds.Max.X*c.bounds.Max.Y/4
}

func (c *Canvas) drawBand(w *worker, dst surface, band int) {
	width := c.bounds.Max.X
	rows := box{0, int32(band * bandHeight), int32(width), int32(min((band+1)*bandHeight, c.bounds.Max.Y))}
	dst.pix = dst.pix[:int(rows.y1)*dst.stride] // the kernels may touch all of it, and the next band is another thread's
	shown := c.bands[band]
	if c.anyOpaque {
		shown = w.cover.sift(c.ops, shown, rows)
	}
	if !c.anyOpaque || !w.cover.hides(rows) {
		setBlock(dst.from(0, rows.y0), dst.stride, width, int(rows.y1-rows.y0), c.background)
	}
	for _, i := range shown {
		o := &c.ops[i]
		b := box{o.box.x0, max(o.box.y0, rows.y0), o.box.x1, min(o.box.y1, rows.y1)}
		switch o.kind {
		case fillOp:
			fillBlock(dst.from(b.x0, b.y0), dst.stride, int(b.x1-b.x0), int(b.y1-b.y0), o.colour)
		case blitOp:
			pix, stride := o.image.Pixels()
			overBlock(dst.from(b.x0, b.y0), dst.stride, pix[int(b.y0-o.y)*stride+int(b.x0-o.x):], stride, int(b.x1-b.x0), int(b.y1-b.y0), o.colour)
		case sampleOp:
			c.samplers[o.first].draw(dst, b, o.colour)
		case pathOp:
			w.scanner.fill(dst, b, c.edges[o.first:o.last], o.colour)
		}
	}
}
