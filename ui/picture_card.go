package ui

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// pictureCard is a picture over a title, to click or to drag: an example, a scene or a blueprint.
type pictureCard struct {
	widgets.Control
	title, detail string
	icon          string // stands in while there is no picture
	mark          string // an icon in the corner
	iconInk       theme.Ink
	lit           bool

	onTapped, onDouble func()
	onMenu, onDrag     func(at fyne.Position)
	onDrop             func()

	picture *canvas.Image
	clicks  widgets.Clicks
}

func newPictureCard(title, icon string) *pictureCard {
	c := &pictureCard{title: title, icon: icon, iconInk: theme.Faint, picture: &canvas.Image{FillMode: canvas.ImageFillContain, ScaleMode: canvas.ImageScaleFastest}}
	c.ExtendBaseWidget(c)
	return c
}

// setPicture shows a picture, or for nil the icon.
func (c *pictureCard) setPicture(picture image.Image) {
	c.picture.Image = picture
	c.picture.Refresh()
	c.Refresh()
}

func (c *pictureCard) Tapped(e *fyne.PointEvent) {
	c.Tooltip.MouseOut()
	if c.clicks.Double(e.Position) && c.onDouble != nil {
		c.onDouble()
	} else if c.onTapped != nil {
		c.onTapped()
	}
}

func (c *pictureCard) TappedSecondary(e *fyne.PointEvent) {
	if c.Tooltip.MouseOut(); c.onMenu != nil {
		c.onMenu(e.AbsolutePosition)
	}
}

func (c *pictureCard) Dragged(e *fyne.DragEvent) {
	if c.Tooltip.MouseOut(); c.onDrag != nil {
		c.onDrag(e.AbsolutePosition)
	}
}

func (c *pictureCard) DragEnd() {
	if c.onDrop != nil {
		c.onDrop()
	}
}

func (c *pictureCard) Cursor() desktop.Cursor { return desktop.PointerCursor }

func (c *pictureCard) CreateRenderer() fyne.WidgetRenderer {
	back, icon, title, detail := widgets.Rounded(theme.Card), widgets.NewGlyph(), &canvas.Text{}, &canvas.Text{}
	back.CornerRadius, back.StrokeWidth = 6, 1
	mark := widgets.NewGlyph()
	return &widgets.Renderer{Widget: c, Parts: []fyne.CanvasObject{back, c.picture, icon.Raster, title, detail, mark.Raster}, Arrange: func(size fyne.Size) {
		if back.StrokeColor = theme.Border; c.Hovered() || c.lit {
			back.StrokeColor = theme.Accent
		}
		back.Resize(size)
		foot := size.Height - 20
		if c.detail == "" {
			title.Alignment, title.TextSize = fyne.TextAlignCenter, theme.SmallText
			widgets.SetText(title, c.title, nil, 3, foot-1, size.Width-6, 20)
		} else {
			foot = size.Height - 52
			title.TextStyle.Bold, title.TextSize = true, 14
			widgets.SetText(title, c.title, nil, 12, foot+4, size.Width-24, 22)
			widgets.SetText(detail, c.detail, theme.Dim, 12, foot+25, size.Width-24, 18)
		}
		widgets.Place(c.picture, 6, 6, size.Width-12, foot-8)
		mark.Set(c.mark, theme.Accent, 5, foot+1, theme.IconSize)
		name := c.icon
		if c.picture.Hidden = c.picture.Image == nil; !c.picture.Hidden {
			name = ""
		}
		icon.Set(name, c.iconInk, size.Width/2-12, foot/2-10, 24)
	}}
}
