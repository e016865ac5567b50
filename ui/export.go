package ui

import (
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/export"
	"diorama/internal/launch"
	"diorama/runtime/diag"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const (
	playInBrowser = "Play in browser"
	lastPlatform  = "exportPlatform" // a preference
)

// addBrowserPlay lets the game be tried as its web export, with the changes that are not saved yet.
func addBrowserPlay(w *workspace) {
	server := new(export.Server)
	w.onClose(server.Close)
	w.addCommands(command{menu: "Play", section: 8, title: playInBrowser, icon: "export", run: func() {
		start, files := w.ed.Project.Path(w.startScene()), w.ed.Project.Snapshot()
		var address string
		w.inBackground("Making the page", func(job) error {
			first, err := files.Open(start)
			if err != nil {
				return err
			}
			var made export.Report
			address, made, err = server.Show(first, files.Open)
			return made.Explain(err)
		}, func(err error) {
			if err != nil {
				w.fail("The game cannot play in a browser", err)
				return
			}
			page, _ := url.Parse(address) // the Server made it
			widgets.Toast(w.canvas, "The game is at "+address+", for this computer only.")
			w.report(fyne.CurrentApp().OpenURL(page))
		})
	}})
}

// startScene returns the scene that the project file names, or else the one that is open, from the root.
func (w *workspace) startScene() string {
	if file := w.ed.Project.File(); file != nil && file.Start != "" {
		return file.Start
	}
	return w.ed.Project.Name(w.ed.Tab().Path())
}

// askExport asks what the game is to be made into. It is made from the files on disk, so they are saved first.
func (w *workspace) askExport() {
	if w.ed.Project.Modified() {
		widgets.Ask(w.canvas, "Save before exporting", "The game is made from its files.",
			widgets.Cancel(), widgets.Choice{Label: "Save", Look: widgets.Primary, Do: func() { w.save(w.askExport) }})
		return
	}
	all, _ := w.ed.Project.Listing() // the export names what cannot be read
	start := widgets.NewSelect(all.Scenes, nil)
	start.SetSelected(w.startScene())
	about, alone := widgets.NewParagraph("", theme.Dim), widgets.NewCheck("Only the program, with no zip around it", nil)
	var platform *export.Platform
	var titles []string
	for _, p := range export.Platforms {
		titles = append(titles, p.Title)
	}
	choose := widgets.NewSelect(titles, func(title string) {
		platform = export.Platforms[slices.Index(titles, title)]
		text := platform.Summary
		if about.Color = theme.Dim; platform.Missing() != nil {
			about.Color, text = theme.Warning, "This Diorama has no player for "+title+". "+export.HowToGetPlayers+"."
		}
		about.SetText(text)
		widgets.SetVisible(alone, platform.Bare)
	})
	choose.Pick(w.likelyPlatform().Title)
	labelled := func(label string, control fyne.CanvasObject) fyne.CanvasObject {
		return widgets.Row(8, widgets.Sized(80, 26, widgets.NewDimLabel(label)), widgets.Grow(control))
	}
	form := widgets.Column(8, labelled("Starts with", start), labelled("For", choose), widgets.Sized(420, 84, widgets.Column(8, widgets.Grow(about), alone)))
	widgets.ShowDialog(w.canvas, "Export "+w.ed.Project.Title(), form, widgets.Cancel(), widgets.Choice{Label: "Export…", Look: widgets.Primary,
		Check: func() bool { return w.report(platform.Missing()) },
		Do:    func() { w.askOutput(w.ed.Project.Path(start.Selected), platform, platform.Bare && alone.On) }})
}

// likelyPlatform returns the one of the last export, or else the first that has a player.
func (w *workspace) likelyPlatform() *export.Platform {
	if last, err := export.Named(w.prefs.String(lastPlatform)); err == nil && last.Missing() == nil {
		return last
	}
	return export.Platforms[max(0, slices.IndexFunc(export.Platforms, func(p *export.Platform) bool { return p.Missing() == nil }))]
}

func (w *workspace) askOutput(start string, platform *export.Platform, alone bool) {
	w.prefs.SetString(lastPlatform, platform.Name)
	choice := widgets.FileChoice{Title: "Export for " + platform.Title, Verb: "Export", Save: true, Dir: w.folder(), Name: w.fileName(),
		OnChosen: func(output string) { w.export(start, platform, output, alone) }}
	if !alone {
		choice.Name, choice.Endings = strings.ReplaceAll(choice.Name, " ", "-")+"-"+platform.Name+".zip", []string{".zip"}
	} else if platform.Name == "windows" {
		choice.Name, choice.Endings = choice.Name+".exe", []string{".exe"}
	}
	widgets.ShowFileDialog(w.canvas, choice)
}

func (w *workspace) export(start string, platform *export.Platform, output string, alone bool) {
	var made export.Report
	w.inBackground("Exporting "+filepath.Base(output), func(job) error {
		first, err := launch.Open(start)
		if err == nil {
			made, err = export.Write(first, platform, output)
		}
		return made.Explain(err)
	}, func(err error) {
		if err != nil {
			w.fail("The game was not exported", err)
			return
		}
		choices := []widgets.Choice{{Label: "Show the folder", Do: func() {
			w.report(fyne.CurrentApp().OpenURL(&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Dir(output))}))
		}}}
		if platform == export.Web {
			choices = append(choices, widgets.Choice{Label: playInBrowser, Do: w.command(playInBrowser).run})
		} else if alone && platform.IsHere() {
			choices = append(choices, widgets.Choice{Label: "Run it", Do: func() { w.report(launchProgram(output)) }})
		}
		words := widgets.Words(platform.Summary + "\nSaved as " + output)
		widgets.ShowDialog(w.canvas, "Exported "+filepath.Base(output), widgets.Column(8, words, exportList(made)),
			append(choices, widgets.Choice{Label: "OK", Look: widgets.Primary})...)
	})
}

// exportList shows an export's warnings and notes, and then the files within the game, which a zip does not show.
func exportList(made export.Report) fyne.CanvasObject {
	var lines []widgets.Line
	for _, problem := range made.Problems {
		line := widgets.Line{Text: problem.Message, Tip: problem.String(), Icon: "info"}
		if problem.Severity != diag.Info {
			line.Icon, line.IconColor = "warning", theme.Warning
		}
		lines = append(lines, line)
	}
	lines = append(lines, widgets.Line{Header: true, Text: count(len(made.Files), "file") + " packed inside the game"})
	for _, file := range made.Files {
		lines = append(lines, widgets.Line{Text: file, Icon: "file"})
	}
	return widgets.ListBox(widgets.NewRows(func() int { return len(lines) }, func(i int) widgets.Line { return lines[i] }))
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
