package edit

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"diorama/internal/launch"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

// Moving blueprints and components to a file that other scenes include.

// sharedName is the file that is made for that, if the project has none.
const sharedName = "shared.scene.json"

// Share moves a blueprint, with all that it needs, to the scene file at a path, and has the scene include that.
// With "" it goes to the project's shared file.
func (bs *BlueprintSet) Share(id, path string) error {
	owner, b, err := bs.find(id)
	if err != nil {
		return err
	}
	return owner.share("Share blueprint "+b.ID, owner.needs([]*record.Thing{{Blueprint: b.ID}}, nil), path)
}

// Share is BlueprintSet.Share for a component.
func (cs *ComponentSet) Share(id, path string) error {
	owner, i, err := cs.find(id)
	if err != nil {
		return err
	}
	return owner.share("Share component "+id, owner.needs(nil, owner.scene.Definitions[i:i+1]), path)
}

// SharedFile returns where Share puts things by default: the first file that the scene includes, or a new one.
func (d *Document) SharedFile() string {
	if included := d.Included(); len(included) > 0 {
		return included[0].Path()
	}
	if file := d.project.File(); file != nil && len(file.Include) > 0 {
		return d.project.Path(file.Include[0])
	}
	return d.project.Path(sharedName)
}

func (d *Document) share(label string, all needs, path string) error {
	if path == "" {
		path = d.SharedFile()
	}
	p := d.project
	target, err := p.documentToBe(path)
	switch {
	case err != nil:
		return err
	case target == d:
		return fmt.Errorf("it is in %s already", p.Name(path))
	case target.includes.has(d):
		return fmt.Errorf("%s includes this scene, so this scene cannot include it", p.Name(path))
	}
	isOwn := func(definition value.Value) bool { return slices.ContainsFunc(d.scene.Definitions, definition.Same) }
	moving := needs{
		blueprints:  slices.DeleteFunc(slices.Clone(all.blueprints), func(b *record.Blueprint) bool { return !slices.Contains(d.scene.Blueprints, b) }),
		definitions: slices.DeleteFunc(slices.Clone(all.definitions), func(v value.Value) bool { return !isOwn(v) }),
	}
	return d.history.Do(label, func() error {
		d.handOver(moving, target)
		if err := d.include(target); err != nil {
			return err
		}
		users, err := p.includers(target)
		for _, user := range users {
			if err == nil {
				err = user.giveWay(moving, d, target)
			}
		}
		return err
	})
}

// documentToBe is Document, but where there is no file it gives an empty scene, which is written only if it is changed.
func (p *Project) documentToBe(path string) (*Document, error) {
	if p.taken(path) {
		return p.Document(path)
	}
	if err := launch.CheckSceneName(p.Name(path)); err != nil {
		return nil, err
	}
	d, err := p.parse(diskFile{path: path, absentAtFirst: true}, emptyScene(path))
	if err == nil {
		p.adopt(d)
	}
	return d, err
}

func (d *Document) handOver(moving needs, target *Document) {
	move := d.pathsTo(target)
	copies := mapped(moving.blueprints, func(b *record.Blueprint) *record.Blueprint {
		return &record.Blueprint{ID: b.ID, Object: movedTree(move, target.clone(b.Object, nil)), Extra: b.Extra}
	})
	definitions := mapped(moving.definitions, move.Definition)
	remembered := slices.DeleteFunc(slices.Clone(d.scene.Renames), func(r record.Rename) bool { return r.Kind == record.RenameVariable || r.Kind == record.RenameInput })
	d.changeHeader(func(h *header) { moving.dropFrom(h) })
	target.changeHeader(func(h *header) {
		h.blueprints, h.definitions = append(h.blueprints, copies...), append(h.definitions, definitions...)
		h.renames = distinct(slices.Concat(h.renames, remembered))
	})
}

// dropFrom removes from a header the blueprints and components with these ids.
func (n needs) dropFrom(h *header) {
	h.blueprints = slices.DeleteFunc(h.blueprints, func(b *record.Blueprint) bool {
		return slices.ContainsFunc(n.blueprints, func(other *record.Blueprint) bool { return strings.EqualFold(b.ID, other.ID) })
	})
	h.definitions = slices.DeleteFunc(h.definitions, func(v value.Value) bool {
		return slices.ContainsFunc(n.definitions, func(other value.Value) bool { return strings.EqualFold(v.Fold("id").Str(), other.Fold("id").Str()) })
	})
}

// include has the scene include a file, unless it does. A new file goes into the project's includes, if it has a project file.
func (d *Document) include(target *Document) error {
	p := d.project
	if d.includes.has(target) {
		return nil
	}
	if p.File() == nil || !target.disk.isNew() || !filepath.IsLocal(p.Name(target.Path())) {
		return d.SetIncludes(append(slices.Clip(d.scene.Include), relative(d.Folder(), target.Path())))
	}
	return p.SetIncludes(append(slices.Clip(p.File().Include), p.Name(target.Path())))
}

// giveWay drops the scene's own copies of what has just been shared. It refuses a namesake that differs.
func (d *Document) giveWay(shared needs, from, target *Document) error {
	clash := func(kind, id string) error {
		return fmt.Errorf("%s has another %s called %s; rename one of them first", d.project.Name(d.Path()), kind, id)
	}
	if d == target {
		return d.checkNoTwins(clash)
	}
	move := d.pathsTo(from)
	for _, b := range shared.blueprints {
		if own, origin := d.scene.Blueprint(b.ID); own != nil && origin == "" {
			object := movedTree(move, d.clone(own.Object, nil))
			if !scene.ThingValue(object, d.Registry()).Equal(scene.ThingValue(b.Object, d.registry)) {
				return clash("blueprint", b.ID)
			}
		}
	}
	for _, definition := range shared.definitions {
		id := definition.Fold("id").Str()
		if i := d.Components.index(id); i >= 0 && !move.Definition(d.scene.Definitions[i]).Equal(definition) {
			return clash("component", id)
		}
	}
	d.changeHeader(shared.dropFrom)
	return nil
}

func (d *Document) checkNoTwins(clash func(kind, id string) error) error {
	seen := map[[2]string]bool{}
	note := func(kind, id string) (err error) {
		key := [2]string{kind, strings.ToLower(id)}
		if seen[key] {
			err = clash(kind, id)
		}
		seen[key] = true
		return err
	}
	for _, b := range d.scene.Blueprints {
		if err := note("blueprint", b.ID); err != nil {
			return err
		}
	}
	for _, definition := range d.scene.Definitions {
		if err := note("component", definition.Fold("id").Str()); err != nil {
			return err
		}
	}
	return nil
}
