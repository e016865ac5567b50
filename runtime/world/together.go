package world

import "slices"

// MostTogether is the most instances that a Body's Together is given at once.
const MostTogether = 64

// leastTogether is how many it takes for that to be quicker than running them in turn.
const leastTogether = 12

// soleTicker returns the instance whose tick can run together with its like, if all else on the Thing that ticks may be resting.
func (t *Thing) soleTicker() (sole *Instance) {
	for _, i := range t.instances {
		switch tick := i.def.OnTick; {
		case tick == nil || i.def.Resting != nil:
		case tick.Together == nil || sole != nil || t.hearsTick:
			return nil
		default:
			sole = i
		}
	}
	return sole
}

func isStirring(i *Instance) bool { return i.def.Resting != nil && i.enabled && !i.def.Resting(i) }

// tickTogether ticks the first of some Things at once, as far as they tick only by the same Body and that keeps
// each to itself. It returns how many have ticked.
func (w *World) tickTogether(things []*Thing) int {
	def, selves := things[0].ticker.def, w.together[:0]
	for _, t := range things[:min(len(things), MostTogether)] {
		i := t.ticker
		if i == nil || i.def != def || !i.enabled || !t.alive || len(t.instances) > 1 && slices.ContainsFunc(t.instances, isStirring) {
			break
		}
		selves = append(selves, i)
	}
	if len(selves) < leastTogether {
		return 0
	}
	return def.OnTick.Together(selves)
}
