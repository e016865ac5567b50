package ui

import (
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/internal/export"
	"diorama/internal/launch"
	"diorama/runtime/diag"
	"diorama/ui/kit/widgets"
)

// askExport makes one executable of the game. It is made from the files on disk, so the scene is saved first.
func (w *workspace) askExport() {
	source := w.ed.Tab().Path()
	if w.ed.Project.Modified() {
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
