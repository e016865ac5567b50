package builtin

import (
	"image/color"
	"math"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/space"
	"diorama/runtime/space/route"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[gridMover](world.Definition{
	ID: "gridMover", Category: motionCategory, Icon: "gridMover",
	Description: "Walks a few cells at a time, as a piece on a board: never diagonally, and round solids and other living grid movers.",
	Fields: field.Specs{
		cellField(),
		field.Integer("range", 3, "The most cells that it walks in one go.").In("cells").Range(0, 256),
		speedField(200),
		field.Boolean("showRange", false, "Whether the game shows the cells that it can reach."),
		field.Color("rangeColor", "#4aa3ff", "The colour of those cells.").Titled("Range colour").Rare(),
		faceField(),
		field.Boolean("walking", false, "Whether it is on its way.").Hide(),
		pointList("way", "The centres of the cells on its way.").Hide(),
		field.Integer("next", 0, "The point that it is heading for.").AtLeast(0).Hide(),
	},
	Actions: []*world.Action{
		{Name: "goTo", Description: "Walks towards the cell at a point, as far as its range allows. With no way there, it stays.",
			Body: world.Do((*gridMover).goTo), Params: xy(0, "The point, in the world.")},
		{Name: "approach", Description: "Walks towards another Thing, as far as its range allows, and stops beside it.", Body: world.Do((*gridMover).approach),
			Params: append(otherParam("The Thing to walk to."), field.Integer("within", 1, "How many cells away is near enough.").In("cells").Range(1, 256))},
	},
	Conditions: []*world.Action{
		{Name: "canReach", Description: "It can walk to the cell at a point in one go.", Body: world.Test((*gridMover).canReach), Params: xy(0, "The point, in the world.")},
		{Name: "isAdjacent", Description: "Another Thing is in the next cell: up, down, left or right.", Body: world.Test((*gridMover).isAdjacent),
			Params: otherParam("The Thing to ask about.")},
		{Name: "isMoving", Description: "It is on its way.", Body: world.Test(func(m *gridMover, _ *world.Call) bool { return m.walking })},
	},
	Events: []*world.Event{{Name: "arrived", Description: "Its walk ended, if only where it stood."}},
	OnTick: world.Do((*gridMover).tick),
	Look:   world.Look{Overlay: overlayRange, Gizmo: drawRangeGizmo},
}))

type gridMover struct {
	cell, Range, speed float64
	showRange, walking bool
	rangeColor         color.NRGBA
	face               string
	way                value.Value
	next               float64
}

// board returns the ground, and a map of it on which the other grid movers' cells and goals are taken.
func (m *gridMover) board(t *world.Thing) (*space.Ground, route.Map) {
	g, taken := space.GroundFor(t, m.cell, space.FreshSolids(t.World())), map[route.Cell]bool{}
	g.Skips = func(owner *world.Thing) bool { return world.Active[gridMover](owner) != nil }
	for other, i := range world.Each[gridMover](t.World()) {
		if i.Thing() == t || !isLiving(i.Thing()) {
			continue
		}
		taken[g.CellAt(i.Thing().Position())] = true
		if last := other.way.Item(other.way.Len() - 1); last.IsSet() {
			taken[g.CellAt(last.Vec())] = true
		}
	}
	return &g, route.Map{Open: func(from, to route.Cell) bool { return !taken[to] && g.Open(from, to) }}
}

func (m *gridMover) goTo(c *world.Call) {
	g, board := m.board(c.Thing)
	cells, _ := board.Find(g.CellAt(c.Thing.Position()), g.CellAt(xyParam(c)))
	m.setOut(c, g, cells)
}

// approach heads for the closest cell that is near enough or, if none can be reached, the nearest that can.
func (m *gridMover) approach(c *world.Call) {
	g, board := m.board(c.Thing)
	other := c.Ref("other")
	if other == nil {
		m.setOut(c, g, nil)
		return
	}
	goal, within := g.CellAt(other.Position()), int(c.Num("within"))
	gap := func(cell route.Cell) int { return max(within, cell.Steps(goal)) }
	tree := board.Flood(g.CellAt(c.Thing.Position()), math.MaxInt, func(cell route.Cell) bool { return gap(cell) == within })
	best := tree.Cells[0]
	for _, cell := range tree.Cells {
		if gap(cell) < gap(best) {
			best = cell
		}
	}
	c.Spend(len(tree.Cells))
	m.setOut(c, g, tree.Way(best))
}

func (m *gridMover) setOut(c *world.Call, g *space.Ground, cells []route.Cell) {
	if cells = cells[:min(len(cells), int(m.Range))]; len(cells) > 0 {
		cells = append([]route.Cell{g.CellAt(c.Thing.Position())}, cells...)
	}
	way := make([]geom.Vec, len(cells))
	for n, cell := range cells {
		way[n] = g.CenterOf(cell)
	}
	m.walking, m.way, m.next = true, listOf(way), 0
}

func (m *gridMover) tick(c *world.Call) {
	if !m.walking {
		return
	}
	if m.next = float64(stride(c.Thing, m.way, int(m.next), m.speed*world.Dt, m.face)); int(m.next) >= m.way.Len() {
		m.walking, m.way, m.next = false, value.List(), 0
		c.Emit("arrived")
	}
}

func (m *gridMover) inRange(t *world.Thing) (*space.Ground, *route.Tree) {
	g, board := m.board(t)
	return g, board.Flood(g.CellAt(t.Position()), int(m.Range), nil)
}

func (m *gridMover) canReach(c *world.Call) bool {
	g, tree := m.inRange(c.Thing)
	c.Spend(len(tree.Cells))
	return tree.Has(g.CellAt(xyParam(c)))
}

func (m *gridMover) isAdjacent(c *world.Call) bool {
	g, other := space.GroundFor(c.Thing, m.cell, nil), c.Ref("other")
	return other != nil && g.CellAt(c.Thing.Position()).Steps(g.CellAt(other.Position())) == 1
}

func (m *gridMover) drawRange(t *world.Thing, c *paint.Canvas) {
	g, tree := m.inRange(t)
	for _, cell := range tree.Cells[1:] {
		box := geom.Centered(g.CenterOf(cell), m.cell*0.92, m.cell*0.92)
		c.Rect(box, m.cell/8, paint.Fade(m.rangeColor, 0.42))
		c.RectOutline(box, m.cell/8, m.cell/32, paint.Mix(m.rangeColor, color.NRGBA{R: 255, G: 255, B: 255, A: 200}, 0.5))
	}
}

func overlayRange(i *world.Instance, c *paint.Canvas) {
	if m := world.Fields[gridMover](i); m.showRange && !m.walking && isLiving(i.Thing()) {
		m.drawRange(i.Thing(), c)
	}
}

func drawRangeGizmo(i *world.Instance, c *paint.Canvas) {
	if m := world.Fields[gridMover](i); m.walking {
		drawWay(c, i.Thing(), m.way, int(m.next))
	} else if !m.showRange {
		m.drawRange(i.Thing(), c)
	}
}
