package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// heading shows the name and the tags of the selection.
type heading struct {
	*Inspector
	box, line *fyne.Container
	icon      *widgets.Icon
	name, tag *widgets.Entry
	count     *widgets.Label
	tags      *form.Chips
}

func newHeading(in *Inspector) *heading {
	h := &heading{Inspector: in, icon: widgets.NewIcon("thing", theme.Accent), count: widgets.NewDimLabel("")}
	h.name = widgets.NewEntry(func(name string) error { return form.Reason(in.editor.Set(in.targets, "name", value.Str(name))) })
	h.name.TextStyle.Bold, h.name.Tip = true, "Its name. Refs to it follow when it changes."
	h.tag = widgets.NewEntry(h.addTags)
	h.tag.PlaceHolder, h.tag.Tip = "Add a tag", "Selectors such as .enemy find Things by their tags."
	h.tags = form.NewChips(widgets.Sized(86, 0, h.tag), func(tag string) {
		in.try(h.changeTags("Remove tag", func(tags []string) []string {
			return slices.DeleteFunc(tags, func(other string) bool { return other == tag })
		}))
	})
	beside := func(icon fyne.CanvasObject) fyne.CanvasObject {
		return widgets.Column(0, widgets.Sized(theme.RowHeight, theme.RowHeight, icon))
	}
	h.line = widgets.Row(4, beside(h.icon), widgets.Grow(h.name), h.count)
	h.box = widgets.Column(4, h.line,
		widgets.Row(4, beside(widgets.NewIcon("tag", theme.Faint)), widgets.Grow(h.tags.Container)))
	return h
}

func (h *heading) display(moved bool) fyne.CanvasObject {
	unlike := h.editor.Unlike(h.targets, "", field.Specs{record.Properties().Get("name"), record.Properties().Get("tags")})
	name := h.editor.Read(unlike[0][:min(len(unlike[0]), manyThings)], "name")
	if !name.Mixed {
		name = h.editor.Read(unlike[0], "name")
	}
	text, hint := name.Value.Str(), "Unnamed"
	if name.Mixed {
		text, hint = "", "Several names"
	}
	if hint != h.name.PlaceHolder {
		h.name.SetPlaceHolder(hint)
	}
	if moved {
		h.name.Reset(text)
		h.tag.Reset("")
	}
	h.name.SetValue(text)
	widgets.SetVisible(h.count, len(h.targets) > 1)
	h.count.SetText(fmt.Sprintf("%d Things", len(h.targets)))
	h.line.Layout.Layout(h.line.Objects, h.line.Size()) // the name takes the room that the count leaves
	if instance, _ := h.editor.Doc.Blueprints.InstanceOf(h.targets[0]); instance != 0 {
		h.icon.Set("blueprint", theme.Override)
	} else {
		h.icon.Set("thing", theme.Accent)
	}
	h.tags.Display(h.sharedTags(unlike[1]))
	return h.box
}

func (h *heading) tagsOf(id edit.ID) []string {
	return h.editor.Read([]edit.ID{id}, "tags").Value.Strings()
}

func (h *heading) sharedTags(ids []edit.ID) []string {
	shared := h.tagsOf(ids[0])
	for i := 1; i < len(ids) && len(shared) > 0; i++ {
		others := h.tagsOf(ids[i])
		shared = slices.DeleteFunc(shared, func(tag string) bool { return !slices.Contains(others, tag) })
	}
	return shared
}

// addTags takes one tag or several with commas between, with or without the dot that a selector has.
func (h *heading) addTags(text string) error {
	err := h.changeTags("Add tag", func(tags []string) []string {
		for tag := range strings.SplitSeq(text, ",") {
			if tag = strings.TrimPrefix(strings.TrimSpace(tag), "."); tag != "" && !slices.Contains(tags, tag) {
				tags = append(tags, tag)
			}
		}
		return tags
	})
	if err == nil {
		h.tag.Reset("")
	}
	return err
}

func (h *heading) changeTags(label string, change func([]string) []string) error {
	return form.Reason(h.editor.Do(label, func() error {
		for _, id := range h.targets {
			if tags := change(h.tagsOf(id)); !slices.Equal(tags, h.tagsOf(id)) {
				if err := h.editor.Set([]edit.ID{id}, "tags", value.Strings(tags)); err != nil {
					return err
				}
			}
		}
		return nil
	}))
}
