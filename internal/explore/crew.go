package explore

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"diorama/runtime/play"
)

// crew is what a search shares with those that it starts in order to check its suspicions.
type crew struct {
	options  play.Options
	settings Settings
	atlas    *atlas
	known    *knowledge
	workers  []*worker
	// answered says of each rule, and then of the goal, whether it has ever given an answer.
	answered []bool
	entered  int // how many levels have been visited
}

func newCrew(options play.Options, settings Settings) (*crew, error) {
	settings.Ticks, settings.Memory = cmp.Or(settings.Ticks, DefaultTicks), cmp.Or(settings.Memory, DefaultMemory)
	c := &crew{options: options, settings: settings, known: newKnowledge()}
	for range min(cmp.Or(settings.Workers, runtime.GOMAXPROCS(0)), roundSize) {
		k, err := newWorker(options, settings, c.known)
		if err != nil {
			return nil, err
		}
		c.workers = append(c.workers, k)
	}
	var err error
	c.atlas, err = survey(options, !settings.OneScene)
	return c, err
}

// spread calls do for each number below n, in rising order, on all of some workers at once.
func spread[W any](workers []W, n int, do func(k W, i int)) {
	var next atomic.Int64
	var fault atomic.Pointer[any]
	work := func(k W) {
		defer func() {
			if recovered := recover(); recovered != nil {
				fault.Store(&recovered)
			}
		}()
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			do(k, i)
		}
	}
	var group sync.WaitGroup
	for _, k := range workers[1:] {
		group.Go(func() { work(k) })
	}
	work(workers[0])
	if group.Wait(); fault.Load() != nil {
		panic(*fault.Load()) // where the caller can recover it
	}
}

// experiment is a long trial that can wait for the next round, where it keeps no other worker idle.
// It only reads the search, and returns a function that takes in its result.
type experiment func(*worker) (conclude func())

// spreadWithExperiments has the workers make the experiments that wait and then call do n times. It concludes the experiments in order.
func (s *Search) spreadWithExperiments(n int, do func(*worker)) {
	results := make([]func(), len(s.experiments))
	spread(s.workers, len(results)+n, func(k *worker, i int) {
		if i < len(results) {
			results[i] = s.experiments[i](k)
		} else {
			do(k)
		}
	})
	s.experiments = nil
	for _, conclude := range results {
		conclude()
	}
}

// playRound makes the outings of a round, up to the first in which a script runs away. Who makes which, and when, changes no result.
func (s *Search) playRound(ctx context.Context, round []*outing) {
	var lock sync.Mutex
	left := make([]int, len(round))
	for i := range left {
		left[i] = i
	}
	// A worker restores its own states sooner than another's, so it looks for one among the next few. The last keep their order.
	take := func(k *worker) int {
		lock.Lock()
		defer lock.Unlock()
		n := max(0, slices.IndexFunc(left[:len(left)/3], func(i int) bool { return round[i].from.maker == k }))
		i := left[n]
		left = slices.Delete(left, n, n+1)
		return i
	}
	var stopAt atomic.Int64
	stopAt.Store(int64(len(round)))
	s.spreadWithExperiments(len(round), func(k *worker) {
		if i := take(k); int64(i) < stopAt.Load() && ctx.Err() == nil {
			own := *round[i] // its neighbour in memory is another core's
			k.play(s, &own)
			if round[i] = &own; own.ranAway {
				stopAt.Store(int64(i))
			}
		}
	})
}
