package ui

import (
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/export"
	"diorama/internal/importers"
	"diorama/internal/launch"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/ui/kit/widgets"
)

const importTitle = "Import a Tiled or LDtk map…"

func (s *shell) askImport() {
	widgets.ShowFileDialog(s.canvas, widgets.FileChoice{Title: "Import a Tiled or LDtk map", Verb: "Import", Dir: s.folder(),
		Endings: importers.Extensions(), OnChosen: s.importMap})
}

func (s *shell) importMap(path string) { s.leave(func() { s.loadMap(path) }) }

// loadMap opens a map as a new, unsaved scene. What did not carry over goes to the Console.
func (s *shell) loadMap(path string) {
	path, _ = filepath.Abs(path) // without a working folder, the import itself fails
	var notes []diag.Diagnostic
	s.loadWith(filepath.Base(path), func(j job) (*edit.Editor, error) {
		file, err := importers.Import(j, path, builtin.NewRegistry(), func(done float64, part string) {
			j.say(fmt.Sprintf("%.0f%%  %s", done*100, part))
		})
		if err != nil {
			return nil, err
		}
		notes = file.Problems
		return edit.Adopt(file.Scene, filepath.Dir(path))
	}, func() {
		w, text := s.open, "Imported "+filepath.Base(path)+". Save it to keep it as a scene."
		w.home = filepath.Dir(path)
		for _, note := range notes {
			w.ed.Log(note)
		}
		if len(notes) > 0 {
			text += " The Console lists what did not carry over."
			w.command("Console").run()
			w.focusViewport()
		}
		widgets.Toast(s.canvas, text)
	})
}

// askExport makes one executable of the game. It is made from the files on disk, so the scene is saved first.
func (w *workspace) askExport() {
	source := w.ed.Path()
	if source == "" && w.ed.Example() != "" {
		source = launch.ExamplePrefix + w.ed.Example()
	}
	if w.ed.Modified() || source == "" {
		widgets.Ask(w.canvas, "Save before exporting", "The game is made from the scene's file.",
			widgets.Cancel(), widgets.Choice{Label: "Save", Look: widgets.Primary, Do: func() { w.save(w.askExport) }})
		return
	}
	choice := widgets.FileChoice{Title: "Export the game as one program", Verb: "Export", Save: true, Dir: w.folder(), Name: w.fileName()}
	if runtime.GOOS == "windows" {
		choice.Endings = []string{".exe"}
	}
	choice.OnChosen = func(output string) { w.export(source, output) }
	widgets.ShowFileDialog(w.canvas, choice)
}

// fileName returns the scene's title as a file's name, with no ending.
func (w *workspace) fileName() string {
	return strings.ToLower(strings.NewReplacer("/", "-", `\`, "-").Replace(w.ed.Title()))
}

func (w *workspace) export(source, output string) {
	var files []string
	var problems []diag.Diagnostic
	w.inBackground("Exporting "+filepath.Base(output), func(job) error {
		first, err := launch.Open(source)
		if err == nil {
			var made export.Report
			made, err = export.Write(first, export.Here(output), output)
			files, problems = made.Files, made.Problems
		}
		return err
	}, func(err error) {
		if i := slices.IndexFunc(problems, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); err != nil && i >= 0 {
			err = fmt.Errorf("%v\n%s", err, problems[i].String())
		}
		if err != nil {
			w.fail("The game was not exported", err)
			return
		}
		list := widgets.NewRows(func() int { return len(files) }, func(i int) widgets.Line { return widgets.Line{Text: files[i], Icon: "file"} })
		widgets.ShowDialog(w.canvas, "Exported "+filepath.Base(output),
			widgets.Column(8, widgets.Words(output+" plays by itself, on this kind of computer. It holds "+count(len(files), "file")+":"), widgets.ListBox(list)),
			widgets.Choice{Label: "Show the folder", Do: func() {
				w.report(fyne.CurrentApp().OpenURL(&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Dir(output))}))
			}},
			widgets.Choice{Label: "Run it", Do: func() { w.report(launchProgram(output)) }},
			widgets.Choice{Label: "OK", Look: widgets.Primary})
	})
}

// launchProgram starts a program and leaves it to itself.
func launchProgram(path string) error {
	program := exec.Command(path)
	if err := program.Start(); err != nil {
		return err
	}
	go program.Wait() // so that it leaves no dead process behind
	return nil
}
