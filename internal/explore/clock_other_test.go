//go:build !unix

package explore_test

import "time"

var loaded = time.Now()

// processorTime goes by the wall clock, which is as good on one idle core.
func processorTime() time.Duration { return time.Since(loaded) }
