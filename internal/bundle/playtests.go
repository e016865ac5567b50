package bundle

import (
	"context"
	"path"
	"path/filepath"
	"strings"

	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/scene"
)

// runTest looks for a play-test's scene from the game's root, since the test has left its place in the project.
func (g *Game) runTest(name string, setup playtest.Setup) playtest.Result {
	test, err := readTest(name)
	var opened *launch.Scene
	if err == nil {
		root, _ := scene.Root(g.files, g.start)
		opened, err = launch.OpenFS(g.files, path.Join(root, strings.ReplaceAll(filepath.ToSlash(test.Scene), "../", "")))
	}
	if err != nil {
		return playtest.Result{Path: name, Failure: new(diag.From(err, diag.Place{File: name}))}
	}
	return test.RunOn(context.Background(), opened, setup)
}

func readTest(name string) (*playtest.Test, error) {
	data, err := readFile(name)
	if err != nil {
		return nil, err
	}
	text, err := asset.DecodeText(data)
	if err != nil {
		return nil, err
	}
	return playtest.Parse(filepath.Base(name), text)
}
