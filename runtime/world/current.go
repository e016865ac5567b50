package world

// Current returns the number of the tick that is running, from 1, or between ticks what Now returns.
func (w *World) Current() int { return w.current() }
