package ui

import (
	"image"
	"image/png"
	"io/fs"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"diorama/assets"
	"diorama/docs"
	"diorama/internal/launch"
	"diorama/runtime/play"
	"diorama/runtime/render"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// startScreen shows New, Open and the recent scenes, beside the examples as pictures.
func (s *shell) startScreen() fyne.CanvasObject {
	logo := canvas.NewImageFromResource(theme.AppIcon())
	logo.FillMode = canvas.ImageFillContain
	name := widgets.NewHeading("Diorama")
	name.TextSize = 24
	button := func(title string, look widgets.Look) fyne.CanvasObject {
		c := s.command(title)
		b := widgets.NewButton(c.title, c.icon, func() { s.perform(c) }).WithLook(look).WithKeys(c.keys)
		if c.keys != "" {
			b.Tip = c.title
		}
		return widgets.Sized(0, 32, b)
	}
	side := widgets.Column(8,
		widgets.Pad(0, 12, widgets.Row(12, widgets.Sized(52, 52, logo), widgets.Column(2, name, widgets.NewDimLabel("Edit, play and understand 2D games")))),
		button("New game", widgets.Primary), button("Open…", widgets.Plain), button(importTitle, widgets.Plain),
		widgets.Sized(0, 10, widgets.Grow()), widgets.NewHeading("Recent"), widgets.Grow(s.recentList()))

	title := widgets.NewHeading("Start from an example")
	title.TextSize = 18
	examples := widgets.Column(6, title, widgets.NewDimLabel("Each opens as a copy of your own. Press F5 to play it."),
		widgets.Sized(0, 8, widgets.Grow()), s.exampleCards())
	body := widgets.Row(0, widgets.Sized(320, 0, widgets.Pad(22, 16, side)),
		widgets.Grow(widgets.Box(theme.Canvas, container.NewVScroll(widgets.Pad(28, 20, examples)))))
	return widgets.Column(0, widgets.Box(theme.Window, widgets.Pad(6, 4, widgets.Sized(0, 26, s.menuBar()))), widgets.Grow(body))
}

func (s *shell) recentList() fyne.CanvasObject {
	recent := s.prefs.recent()
	if len(recent) == 0 {
		return widgets.NewParagraph("Scenes that you open or save are listed here.", theme.Dim)
	}
	list := widgets.NewRows(func() int { return len(recent) }, func(i int) widgets.Line {
		return widgets.Line{Text: filepath.Base(recent[i]), Detail: filepath.Base(filepath.Dir(recent[i])), Icon: "scene", Tip: recent[i]}
	})
	list.RowHeight, list.OnTapped = 26, func(i int) { s.openScene(recent[i]) }
	return list
}

func (s *shell) exampleCards() fyne.CanvasObject {
	grid := container.NewGridWrap(fyne.NewSize(292, 190), widgets.Pad(3, 3, s.tutorialCard()))
	for _, example := range assets.Examples() {
		card := newPictureCard(example.Title, "game")
		card.detail, card.Tip = example.Summary, example.Summary
		card.onTapped = func() { s.openScene(launch.ExamplePrefix + example.Name) }
		card.picture.ScaleMode, card.picture.FillMode = canvas.ImageScaleSmooth, canvas.ImageFillCover
		grid.Add(widgets.Pad(3, 3, card))
		s.later(func() func() {
			cover := coverOf(example)
			return func() { card.setPicture(cover) }
		})
	}
	return grid
}

// tutorialCard opens a new scene with the tutorial beside it.
func (s *shell) tutorialCard() fyne.CanvasObject {
	card := newPictureCard("Make your own", "book")
	card.detail, card.picture.ScaleMode = "A platformer in ten minutes, step by step.", canvas.ImageScaleSmooth
	card.onTapped = func() {
		s.loadFile("", func() { s.help("tutorial.md") })
	}
	s.later(func() func() {
		cover := readPNG(docs.Files, "images/tutorial-game.png")
		return func() { card.setPicture(cover) }
	})
	return card
}

// readPNG returns nil for a picture that cannot be read.
func readPNG(files fs.FS, name string) image.Image {
	file, err := files.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	picture, _ := png.Decode(file)
	return picture
}

// coverOf returns an example's own cover, or else a picture of it half a second into play; or nil.
func coverOf(example assets.Example) image.Image {
	if cover := readPNG(example.Files(), "cover.png"); cover != nil {
		return cover
	}
	opened, err := launch.Open(launch.ExamplePrefix + example.Name)
	if err != nil {
		return nil
	}
	options := opened.Options()
	options.Saves = nil
	game, err := play.New(options)
	if err != nil {
		return nil
	}
	for range 30 {
		game.Step()
	}
	return new(render.Renderer).Game(game.World(), nil)
}
