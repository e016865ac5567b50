package edit

import (
	"diorama/runtime/record"
)

// Blank returns an empty scene as it would be at a path of the project, with all that the project shares.
// It is not added to the project.
func (p *Project) Blank(path string) (*record.Scene, error) {
	d, err := p.parse(diskFile{path: path}, emptyScene(path))
	if err != nil {
		return nil, err
	}
	return d.scene, nil
}

// Replace gives a scene the name, settings, project components and Things of a changed copy of it, as one step.
// Its Things get new IDs.
func (e *Editor) Replace(d *Document, label string, changed *record.Scene) error {
	if e.Playing() {
		return errPlaying
	}
	return e.Do(label, func() error {
		root := d.scene.Root
		d.extract(root.Children...)
		d.changeHeader(func(h *header) {
			h.name, h.settings, h.definitions = changed.Name, changed.Settings, changed.Definitions
		})
		d.change(root, func(t *record.Thing) { t.Components = changed.Root.Components })
		things := make([]*record.Thing, len(changed.Root.Children))
		for i, t := range changed.Root.Children {
			things[i] = d.clone(t, nil)
		}
		d.insert(root, Last, things...)
		return nil
	})
}
