package bundle

import (
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"

	"diorama/internal/headless"
	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/scene"
)

// test runs play-tests on the game's own scenes, and prints what `diorama test --hashes` does.
func (g *Game) test(names []string, stdout, stderr io.Writer) (failed bool) {
	setup := playtest.Setup{Print: stdout, Log: func(d diag.Diagnostic) { headless.PrintLog(stderr, d) }}
	failures := 0
	for _, name := range names {
		hash, err := g.runTest(name, setup)
		if err == nil {
			fmt.Fprintf(stdout, "ok    %s  %s\n", name, hash)
			continue
		}
		failures++
		fmt.Fprintf(stdout, "FAIL  %s\n%s\n", name, diag.From(err, diag.Place{File: name}).String())
	}
	fmt.Fprintf(stdout, "%d passed, %d failed\n", len(names)-failures, failures)
	return failures > 0
}

// runTest looks for a test's scene from the game's root, since the test has left its place in the project.
func (g *Game) runTest(name string, setup playtest.Setup) (hash string, err error) {
	data, err := readFile(name)
	if err != nil {
		return "", err
	}
	text, err := asset.DecodeText(data)
	if err != nil {
		return "", err
	}
	test, err := playtest.Parse(filepath.Base(name), text)
	if err != nil {
		return "", err
	}
	root, _ := scene.Root(g.files, g.start)
	opened, err := launch.OpenFS(g.files, path.Join(root, strings.ReplaceAll(filepath.ToSlash(test.Scene), "../", "")))
	if err != nil {
		return "", err
	}
	result := test.RunOn(context.Background(), opened, setup)
	if result.Failure != nil {
		return "", *result.Failure
	}
	return result.Hash, nil
}
