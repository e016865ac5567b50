package headless

import (
	"fmt"
	"io"

	"diorama/internal/playtest"
	"diorama/runtime/diag"
)

// Test has run play each of some play-tests, and prints how it ended, with hashes also in what state, and then how many passed.
func Test(paths []string, run func(path string, setup playtest.Setup) playtest.Result, hashes bool, stdout, stderr io.Writer) (results []playtest.Result, failed bool) {
	setup := playtest.Setup{Print: stdout, Log: func(d diag.Diagnostic) { PrintLog(stderr, d) }}
	failures := 0
	for _, path := range paths {
		result := run(path, setup)
		switch results = append(results, result); {
		case result.Failure != nil:
			failures++
			fmt.Fprintf(stdout, "FAIL  %s\n%s\n", path, result.Failure.String())
		case hashes:
			fmt.Fprintf(stdout, "ok    %s  %s\n", path, result.Hash)
		default:
			fmt.Fprintf(stdout, "ok    %s\n", path)
		}
	}
	fmt.Fprintf(stdout, "%d passed, %d failed\n", len(results)-failures, failures)
	return results, failures > 0
}
