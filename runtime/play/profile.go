package play

import (
	"cmp"
	"slices"
	"time"

	"diorama/runtime/diag"
	"diorama/runtime/world"
)

// Cost is the time that one component, or one flow, takes in an average tick.
// Time in the bodies that it calls counts as theirs.
type Cost struct {
	// Place has a Component, or else the Thing or Blueprint whose flow it is.
	diag.Place
	Time  time.Duration
	Calls float64
}

type profiler struct {
	ticks int
	last  time.Time
	costs map[costKey]*Cost
}

type costKey struct {
	component, blueprint string
	record               uint64
}

// SetProfiling starts or stops timing every body, which slows a tick by a clock reading or two for each.
func (g *Game) SetProfiling(on bool) {
	if on == (g.profile != nil) {
		return
	}
	if g.profile = nil; on {
		g.profile = &profiler{costs: map[costKey]*Cost{}}
	}
	g.setSilent(g.silent)
}

// TakeProfile returns the costs since the last call, dearest first; nil if no tick was played.
func (g *Game) TakeProfile() []Cost {
	p := g.profile
	if p == nil || p.ticks == 0 {
		return nil
	}
	costs := make([]Cost, 0, len(p.costs))
	for _, cost := range p.costs {
		costs = append(costs, Cost{cost.Place, cost.Time / time.Duration(p.ticks), cost.Calls / float64(p.ticks)})
	}
	slices.SortFunc(costs, func(a, b Cost) int { return cmp.Compare(b.Time, a.Time) })
	p.ticks = 0
	clear(p.costs)
	return costs
}

func (p *profiler) observe(c *world.Call, moment world.Moment) {
	if moment != world.Entering && moment != world.Leaving {
		return
	}
	now := time.Now()
	if moment == world.Leaving {
		cost := p.cost(c)
		cost.Time += now.Sub(p.last)
		cost.Calls++
	} else if caller := c.Caller(); caller != nil {
		p.cost(caller).Time += now.Sub(p.last)
	}
	p.last = now
}

func (p *profiler) cost(c *world.Call) *Cost {
	key := costKey{component: c.Body.Place.Component}
	if c.Self != nil {
		key.component = c.Self.Definition().ID
	} else if key.component == "" {
		key.blueprint, key.record = c.Thing.SpawnedFrom(), uint64(c.Thing.Record())
	}
	cost := p.costs[key]
	if cost == nil {
		cost = &Cost{Place: diag.Place{Component: key.component}}
		if key.component == "" {
			cost.Place = diag.Place{Member: "flow", Blueprint: key.blueprint, Record: key.record, Thing: c.Thing.Title()}
		}
		p.costs[key] = cost
	}
	return cost
}
