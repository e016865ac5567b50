package tile

import (
	"image"
	"slices"

	"diorama/runtime/geom"
)

// Paint returns the changes that cover some cells with one of the map's terrains, and fit the cells round
// them to it. With onTop, other tiles in those cells stay below it. The order of the cells does not matter.
func (m *Map) Paint(cells []image.Point, t *Terrain, onTop bool) Changes {
	f := m.newFitter(t, len(cells))
	for _, cell := range cells {
		f.painted[cell] = t.base
	}
	var whole cover
	whole.set(Whole, t.base)
	for cell := range f.painted {
		want, stack := whole, m.At(cell.X, cell.Y)
		at := m.pieceIn(stack, t.family)
		if t.base.byCell {
			want = f.joined(cell, t.base, f.coverAt(cell, t.family))
		}
		laid, _ := f.choose(t.family, want, cell)
		switch {
		case laid.Number == 0:
			return nil // the terrain has no tile to lay
		case at >= 0 && m.pieces[stack[at].Number].owner == m.pieces[laid.Number].owner && m.coverOf(stack[at]) == m.coverOf(laid):
		case at >= 0:
			f.changes[cell] = replaced(stack, at, laid)
		case onTop:
			f.changes[cell] = append(slices.Clip(stack), laid)
		default:
			f.changes[cell] = []Tile{laid}
			f.noteLost(cell)
		}
	}
	f.note(t.family)
	return f.fitAround()
}

// Erase adds, to changes that take tiles away, those that fit the terrains round them to the gap.
// Where a terrain has varieties, the tiles come from the one that is liked, which may be nil.
func (m *Map) Erase(changes Changes, liked *Terrain) Changes {
	if len(m.Terrains) == 0 {
		return changes
	}
	f := m.newFitter(liked, len(changes))
	for cell, stack := range changes {
		f.changes[cell] = stack
		if f.noteLost(cell) {
			f.painted[cell] = nil
		}
	}
	return f.fitAround()
}

// fitter works out one Paint or Erase.
type fitter struct {
	*Map
	liked    *Terrain
	painted  map[image.Point]*Terrain // nil where one is erased
	families []*family                // whose tiles have come or gone
	changes  Changes
	best     map[cover]fits
}

// fits is the choices that come nearest to some cover.
type fits struct {
	choices []choice
	misses  int
}

func (m *Map) newFitter(liked *Terrain, size int) *fitter {
	return &fitter{Map: m, liked: liked, painted: make(map[image.Point]*Terrain, size), changes: make(Changes, size), best: map[cover]fits{}}
}

func (f *fitter) note(changed *family) {
	if !slices.Contains(f.families, changed) {
		f.families = append(f.families, changed)
	}
}

// noteLost notes the families whose tiles a change takes from a cell, and reports whether there are any.
func (f *fitter) noteLost(cell image.Point) (lost bool) {
	for _, t := range f.At(cell.X, cell.Y) {
		if c := f.pieces[t.Number]; c != nil && f.pieceIn(f.changes[cell], c.owner.family) < 0 {
			f.note(c.owner.family)
			lost = true
		}
	}
	return lost
}

func replaced(stack []Tile, at int, with ...Tile) []Tile {
	return slices.Concat(stack[:at], with, stack[at+1:])
}

// neighbour returns the cell beyond one of a cell's ninths.
func (g *grid) neighbour(cell image.Point, bit int) image.Point {
	step := ninths[bit]
	if g.orientation == orthogonal || g.orientation == isometric {
		return cell.Add(step)
	}
	way := geom.Vec{X: float64(step.X-step.Y) * g.cell.X / 2, Y: float64(step.X+step.Y) * g.cell.Y / 2}
	return g.CellAt(g.CellBox(cell.X, cell.Y).Center().Add(way))
}

// now returns a cell's tiles with the changes so far.
func (f *fitter) now(cell image.Point, room *[1]Tile) []Tile {
	if stack, changed := f.changes[cell]; changed {
		return stack
	}
	return f.stack(cell.X, cell.Y, room)
}

func (f *fitter) coverAt(cell image.Point, of *family) cover {
	var room [1]Tile
	stack := f.stack(cell.X, cell.Y, &room)
	if at := f.pieceIn(stack, of); at >= 0 {
		return f.coverOf(stack[at])
	}
	return cover{}
}

// holds reports whether a cell comes to be of a terrain.
func (f *fitter) holds(cell image.Point, t *Terrain) bool {
	painted, isPainted := f.painted[cell]
	if painted != nil && painted.family == t.family {
		return painted == t
	}
	var room [1]Tile
	stack := f.stack(cell.X, cell.Y, &room)
	if isPainted {
		stack = f.now(cell, &room)
	}
	at := f.pieceIn(stack, t.family)
	return at >= 0 && f.pieces[stack[at].Number].cover.middle() == t
}

// joined returns a cell's cover with a terrain on its middle and toward just the neighbours that hold it.
func (f *fitter) joined(cell image.Point, t *Terrain, c cover) cover {
	p := Middle
	for bit := range 8 {
		if f.holds(f.neighbour(cell, bit), t) {
			p |= 1 << bit
		}
		if c[bit] == t {
			c[bit] = nil
		}
	}
	c.set(p.Trimmed(), t)
	return c
}

// fitAround fits each cell that is next to a painted one.
func (f *fitter) fitAround() Changes {
	around := map[image.Point]bool{}
	for cell := range f.painted {
		for bit := range 8 {
			next := f.neighbour(cell, bit)
			if _, painted := f.painted[next]; !painted {
				around[next] = true
			}
		}
	}
	for _, t := range f.Terrains { // their order, which is the same on every run
		if at := slices.Index(f.families, t.family); at >= 0 {
			f.families = slices.Delete(f.families, at, at+1)
			for cell := range around {
				f.refit(cell, t.family)
			}
		}
	}
	return f.changes
}

// refit gives a cell that is next to painted ones the tile of a family that leads to them.
// One that holds only other pictures is left alone.
func (f *fitter) refit(cell image.Point, of *family) {
	stack := f.now(cell, new([1]Tile))
	at, had := f.pieceIn(stack, of), f.coverAt(cell, of)
	want := f.reached(cell, of, had)
	if t := had.middle(); t != nil && t.byCell {
		want = f.joined(cell, t, want)
	}
	laid, misses := f.choose(of, want, cell)
	switch {
	case at < 0:
		if misses == 0 && want != (cover{}) && !slices.ContainsFunc(stack, func(t Tile) bool { return t.Number != 0 }) {
			f.changes[cell] = append([]Tile{laid}, stack...)
		}
	case want == cover{}:
		f.changes[cell] = replaced(stack, at)
	case misses < of.misses(&had, &want):
		f.changes[cell] = replaced(stack, at, laid)
	}
}

// reached returns a cell's cover once the painted cells next to it have spread to the ninths that they touch.
func (f *fitter) reached(cell image.Point, of *family, c cover) cover {
	for bit := range 8 {
		next := f.neighbour(cell, bit)
		t, painted := f.painted[next]
		switch {
		case !painted, t != nil && t.family == of && t.byCell:
			continue
		case t == nil || t.family != of:
			if t = nil; f.pieceIn(f.now(next, new([1]Tile)), of) >= 0 || f.coverAt(next, of) == (cover{}) {
				continue // it has lost nothing of this family
			}
		}
		c.set(Pattern(1<<bit).spread()&of.used, t)
	}
	if t := c.middle(); t != nil && !t.byCell {
		c[8] = nil // only the rim tells such tiles apart
	}
	return c
}

// misses measures how far a tile's cover is from the one that is wanted. A side counts for more than
// all corners, and the middle of a terrain that is painted by cell for more than all else.
func (f *family) misses(have, want *cover) (sum int) {
	for bit := range 8 {
		if f.used.has(bit) && have[bit] != want[bit] {
			weight := [2]int{10, 1}[bit%2]
			if sum += weight; want[bit] != nil {
				sum += weight
			}
		}
	}
	if t := want.middle(); t != nil && t.byCell && have.middle() != t {
		sum += 1000
	}
	return sum
}

// choose returns the tile that fits best. Among equals it goes by chance, but always the same way for a cell.
func (f *fitter) choose(of *family, want cover, cell image.Point) (Tile, int) {
	best, known := f.best[want]
	if !known || len(best.choices) == 0 || best.choices[0].owner.family != of {
		best = f.nearest(of, want)
		f.best[want] = best
	}
	total := 0.0
	for _, c := range best.choices {
		total += c.chance
	}
	left := float64(total * scatter(cell))
	for i, c := range best.choices {
		if left -= c.chance; left < 0 || i == len(best.choices)-1 {
			return c.tile, best.misses
		}
	}
	return Tile{}, best.misses
}

// nearest likes, among tiles that miss as little, those of the liked variety, and then those with no flip.
func (f *fitter) nearest(of *family, want cover) fits {
	best, least := fits{misses: 1 << 20}, 1<<30
	for _, c := range of.choices {
		variety := c.owner.base != c.owner
		if variety && c.owner != f.liked {
			continue
		}
		misses := of.misses(&c.cover, &want)
		rank := 4 * misses
		if !variety {
			rank += 2
		}
		if c.tile.Flip != 0 {
			rank++
		}
		if rank < least {
			best, least = fits{misses: misses}, rank
		}
		if rank == least {
			best.choices = append(best.choices, c)
		}
	}
	return best
}

// scatter returns a number from 0 up to 1 that depends only on a cell.
func scatter(cell image.Point) float64 {
	n := uint32(cell.X)*0x9e3779b1 ^ uint32(cell.Y)*0x85ebca77
	n = (n ^ n>>15) * 0x2c1b3c6d
	n = (n ^ n>>12) * 0x297a2d39
	return float64(n^n>>15) / (1 << 32)
}

// Sample returns the tiles of a terrain that is painted over a block of cells with nothing round it, row by row.
func (m *Map) Sample(t *Terrain, size image.Point) [][]Tile {
	blank := &Map{grid: grid{orientation: orthogonal}, Palette: m.Palette}
	block := image.Rectangle{Max: size}
	if !t.base.byCell {
		block = block.Inset(1)
	}
	changes, rows := blank.Paint(CellsIn(block), t, false), make([][]Tile, size.Y)
	for _, cell := range CellsIn(image.Rectangle{Max: size}) {
		rows[cell.Y] = append(rows[cell.Y], append(changes[cell], Tile{})[0])
	}
	return rows
}

// CellsIn lists a block of cells row by row.
func CellsIn(r image.Rectangle) []image.Point {
	cells := make([]image.Point, r.Dx()*r.Dy())
	for i := range cells {
		cells[i] = r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))
	}
	return cells
}
