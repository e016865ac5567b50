package cli

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"diorama/internal/bundle"
	"diorama/runtime/play"
)

func TestPlayReloadsAChangedTable(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("diorama.json", `{"tables": {"items": "items.csv"}}`)
	write("a.scene.json", `{}`)
	write("items.csv", "id,price\nsword,1\n")
	root := newRoot(Windows{Player: bundle.Window{Play: func(options play.Options) error {
		game, err := play.New(options)
		if err != nil {
			return err
		}
		defer game.Stop()
		for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			game.Step()
			if price, err := game.Eval("row('items', 'sword').price"); err != nil || price.Num() == 2 {
				return err
			} else if game.Frame() == 1 {
				write("items.csv", "id,price\nsword,2\n")
			}
		}
		return errors.New("the game still has the old price")
	}}})
	root.SetArgs([]string{"play", folder})
	if err := root.Execute(); err != nil {
		t.Error(err)
	}
}
