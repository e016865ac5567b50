package inspector

import (
	"fyne.io/fyne/v2/container"

	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

// showReference opens a component's page of the reference.
func showReference(in *Inspector, def *world.Definition) {
	if in.OnHelp != nil && !def.IsProject() {
		in.OnHelp(def.ID)
		return
	}
	c := widgets.CanvasOf(in)
	page := widgets.Sized(600, min(440, c.Size().Height-180), container.NewVScroll(form.Reference(def)))
	widgets.ShowDialog(c, def.Label, page, widgets.Choice{Label: "Close", Look: widgets.Primary})
}
