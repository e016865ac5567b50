package assets

import (
	"embed"
	"io/fs"
	"strings"

	"diorama/runtime/diag"
)

//go:generate go run ./internal/exampleart

//go:embed examples
var exampleFiles embed.FS

// Example is a game that is built into the program.
type Example struct {
	Name    string // as in "example:arena"
	Title   string
	Summary string // one line, for the start screen
	Scene   string // the scene in Files that it opens with: its first level, where the project starts with a title
}

// Examples lists the example games, the simplest first.
func Examples() []Example {
	return []Example{
		{"arena", "Arena", "Gather the gems and dodge the ghosts.", "arena.scene.json"},
		{"platformer", "Fox Trot", "A platformer of two levels.", "platformer.scene.json"},
		{"tactics", "Two Bridges", "Turn-based tactics, four against four.", "tactics.scene.json"},
		{"shooter", "Neon Swarm", "A shooter with 2,000 shots at once.", "shooter.scene.json"},
		{"puppet", "Puppet", "IK and keyframes, written in MMS.", "puppet.mms"},
		{"adventure", "The Last Beacon", "A whole game: three levels and a boss.", "wood.scene.json"},
		{"cards", "Last Lantern", "A deck-builder, in two languages.", "cards.scene.json"},
	}
}

// FindExample returns the example or the template of that name, in any letter case. The error is a diag.Diagnostic
// that lists the names.
func FindExample(name string) (Example, error) {
	var names []string
	for _, example := range append(Examples(), Templates()...) {
		if strings.EqualFold(example.Name, name) {
			return example, nil
		}
		names = append(names, example.Name)
	}
	problem := diag.Errorf(diag.Place{}, "there is no example %q", name)
	problem.Hint = "the examples are " + strings.Join(names, ", ")
	return Example{}, problem
}

// Files returns the example's project folder: its scenes, art, sounds and play-tests.
func (e Example) Files() fs.FS {
	if folder, isTemplate := strings.CutPrefix(e.Name, "new-"); isTemplate {
		return template(folder)
	}
	files, err := fs.Sub(exampleFiles, "examples/"+e.Name)
	if err != nil {
		return embed.FS{}
	}
	return files
}
