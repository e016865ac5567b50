package edit

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/uuid"

	"diorama/assets"
	"diorama/internal/launch"
	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
)

const untitled = "untitled.scene.json"

func newHistory() *history {
	n := &notices{settle: func() {}}
	return &history{notices: n, console: &console{notices: n}}
}

// Open returns an Editor of a scene file and the project that it is in. A project's folder means its start
// scene, "example:NAME" an unsaved copy of that example, and "" a new project of one empty scene.
// It fails only if the scene cannot be read at all; lesser faults are among the Problems.
//
// Unsaved work is kept below the recovery folder, where ListUnsaved finds it after a crash; with "", nowhere.
func Open(name, recoveryFolder string) (_ *Editor, err error) {
	p := newProject(newHistory(), &recovery{parent: recoveryFolder})
	defer func() {
		if err != nil {
			p.recovery.close()
		}
	}()
	if example, isExample := strings.CutPrefix(name, launch.ExamplePrefix); isExample || name == "" {
		name, err = p.beginInPrivate(example, isExample)
	} else {
		name, err = launch.Find(name)
	}
	if err != nil {
		return nil, err
	}
	first, err := p.open(name)
	if err != nil {
		return nil, err
	}
	return newEditor(p, first), nil
}

// open finds the project that a scene is in, and reads the scene.
func (p *Project) open(path string) (*Document, error) {
	if err := p.enter(path); err != nil {
		return nil, err
	}
	return p.Document(path)
}

func (p *Project) enter(path string) error {
	p.root, _ = scene.Root(nil, path)
	if p.private != "" && identity(p.root) != identity(p.private) && filepath.IsLocal(relative(p.private, path)) {
		p.root = p.private
	}
	return p.settings.read()
}

// beginInPrivate fills a private folder with an example or an empty project, and returns its first scene.
func (p *Project) beginInPrivate(name string, isExample bool) (string, error) {
	example, err := assets.FindExample(name)
	if isExample && err != nil {
		return "", err
	}
	if p.private, err = p.recovery.privateFolder(); err != nil {
		return "", fmt.Errorf("cannot make a folder for the unsaved project: %w", err)
	}
	file, first := &record.Project{Start: untitled}, untitled
	if isExample {
		p.example, first = example.Name, example.Scene
		if err = os.CopyFS(p.private, example.Files()); err == nil {
			file, _, _ = scene.OpenProject(nil, p.private)
			file = cmp.Or(file, &record.Project{Name: example.Title, Start: first})
		}
	} else {
		err = os.WriteFile(filepath.Join(p.private, first), emptyScene(first), 0o666)
	}
	if err != nil {
		return "", err
	}
	file.ID = uuid.NewString() // the copy is a game of its own
	return filepath.Join(p.private, first), os.WriteFile(filepath.Join(p.private, record.ProjectFile), scene.MarshalProject(file), 0o666)
}

func emptyScene(path string) []byte { return scene.Marshal(record.New(), builtin.NewRegistry(), path) }

// Adopt returns an Editor of a scene that was made some other way, as by an importer, and that is to be saved at a path.
func Adopt(s *record.Scene, path, recoveryFolder string) (*Editor, error) {
	p := newProject(newHistory(), &recovery{parent: recoveryFolder})
	if err := p.enter(path); err != nil {
		return nil, err
	}
	first, err := p.NewScene(path, s)
	if err != nil {
		return nil, err
	}
	return newEditor(p, first), nil
}

// NewScene adds a scene to the project, empty if s is nil. Its paths start from its file's folder. Save writes it.
func (p *Project) NewScene(path string, s *record.Scene) (*Document, error) {
	if p.taken(path) {
		return nil, fmt.Errorf("there is already a file %s", p.Name(path))
	}
	data := emptyScene(path)
	if s != nil {
		data = scene.Marshal(s, builtin.NewRegistry(), path)
	}
	d, err := p.parse(diskFile{path: path, first: data, saved: neverSaved, edits: 1}, data)
	if err != nil {
		return nil, err
	}
	p.editions.wiring++
	p.adopt(d)
	p.history.notices.announce(Files | Status)
	return d, nil
}

// taken reports whether there is a file at a path, or will be once the project is saved.
func (p *Project) taken(path string) bool {
	onDisk, err := p.moves.source(absolute(path))
	if err == nil {
		_, err = os.Lstat(onDisk)
	}
	return err == nil || p.docs[identity(path)] != nil
}
