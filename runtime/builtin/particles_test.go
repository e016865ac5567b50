package builtin_test

import "testing"

func TestParticlesThatStopWithNoneInTheAirAreDone(t *testing.T) {
	s := onStage(t, at("drip", 0, 0, "Particles { rate = 1 life = 0.1 destroyWhenDone = true }")+
		at("unlit", 0, 0, "Particles { running = false destroyWhenDone = true }"))
	s.ticks(90).do("drip", "particles.stop", "").ticks(1).want(`findAll('Particles').map(t => t.name)`, `["unlit"]`)
}
