package edit

import (
	"fmt"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// Renaming or moving a Thing leaves every ref meaning what it did, in whichever file it is written.

// rename sets a name that is ready for the record, or with an absent one, resets it.
func (d *Document) rename(id ID, v value.Value) error {
	s, n := slot{spec: record.Properties().Get("name")}, d.node(id)
	from, to := n.thing.Name(), v.Or(s.in(n.thing.From.Base)).Str()
	if to == "" && n.thing.From.Base == nil {
		v = value.Value{}
	}
	if from == to {
		return d.put(id, s, v)
	}
	m := meanings{doc: d, subject: id, renamed: map[string]string{from: to}}
	names, blueprint := aim{ref.ByName(from): true, ref.ByName(to): true}, n.blueprint
	scenes, err := d.showing(blueprint)
	if err != nil {
		return err
	}
	tied, err := d.tiedTo(id, to)
	if err != nil {
		return err
	}
	for _, t := range tied {
		scenes = append(scenes, t.doc)
		m.watch(t.doc, t.doc.refs.inheritedSites(t.doc.node(t.id).thing, names.hits))
	}
	m.watch(d, d.refs.inheritedSites(d.node(id).thing, names.hits))
	for _, scene := range distinct(scenes) {
		m.watch(scene, scene.refs.sites(names))
	}
	rename, tests := record.Rename{Kind: record.RenameThing, In: blueprint, From: from, To: to}, &playTests{}
	if from != "" && to != "" {
		if tests, err = d.project.testsFor(rename, d); err != nil {
			return err
		}
	}
	wasFirst := map[*Document]bool{}
	for _, scene := range scenes {
		wasFirst[scene] = tests.before != nil && (scene != d || blueprint != "" || d.firstNamed(from) == id)
	}
	if err := d.put(id, s, v); err != nil {
		return err
	}
	for _, t := range tied {
		if err := t.doc.put(t.id, s, value.Str(to)); err != nil {
			return err
		}
		d.history.warn(diag.Place{}, "%s in %s is renamed too, since a file that both scenes include refers to it by name", from, t.doc.Title())
	}
	if err := m.restore(); err != nil || from == "" || to == "" {
		return err
	}
	if blueprint != "" {
		d.remember(rename)
	}
	if len(tests.files) == 0 {
		return nil
	}
	inTests, named := testRename{Rename: rename}, map[*Document]bool{}
	var all []*Document
	if tests.before != nil {
		all, _ = d.project.mentioning(from, d) // one that cannot be read cannot be played
	}
	for _, scene := range all {
		if named[scene] = scene.hasName(from); named[scene] {
			inTests.applies = func(scene *Document, m record.Mention) bool {
				return wasFirst[scene] && (!named[scene] || m.Type == field.TypeRef && blueprint == "")
			}
		}
	}
	return tests.follow(inTests)
}

// firstNamed returns the Thing that a name means from the top of the scene, or 0.
func (d *Document) firstNamed(name string) ID {
	byName, err := ref.Parse(ref.ByName(name))
	if err != nil {
		return 0
	}
	return d.IDOf(d.preview.of("").Scene().Find(byName))
}

// hasName reports whether a Thing of the scene, or one that it could spawn, has a name.
func (d *Document) hasName(name string) bool {
	if d.firstNamed(name) != 0 {
		return true
	}
	for t := range d.scene.Records {
		if t.Name() == name {
			return true
		}
	}
	return false
}

// showing returns the scenes that a change inside a blueprint shows in, with their overrides made to
// outlast it. For "" that is this one alone.
func (d *Document) showing(blueprint string) ([]*Document, error) {
	if blueprint == "" {
		return []*Document{d}, nil
	}
	scenes, err := d.project.includers(d)
	for _, scene := range scenes {
		scene.Blueprints.nameOverridesByGUID(blueprint)
	}
	return scenes, err
}

// placed is a Thing and its file.
type placed struct {
	doc *Document
	id  ID
}

// tiedTo returns the Things of other scenes that must share a Thing's new name, because one ref in an
// included file means each of them in its scene.
func (d *Document) tiedTo(id ID, to string) (tied []placed, err error) {
	name := d.Name(id)
	if d.node(id).blueprint != "" || name == "" || to == "" {
		return nil, nil
	}
	for _, s := range d.refs.sites(aim{ref.ByName(name): true}) {
		if s.shared == nil || !slices.Equal(d.refs.meaning(s), []ID{id}) {
			continue
		}
		scenes, err := d.project.includers(s.shared)
		if err != nil {
			return nil, err
		}
		for _, scene := range scenes {
			if meant := scene.refs.meaning(s); scene != d && len(meant) == 1 && scene.Name(meant[0]) == name {
				tied = append(tied, placed{scene, meant[0]})
			}
		}
	}
	return distinct(tied), nil
}

// keepingRefs runs a change that moves Things, and has the refs to them and in them mean what they did.
func (d *Document) keepingRefs(moving []ID, run func() error) error {
	if len(moving) == 0 {
		return run()
	}
	scenes, err := d.showing(d.node(moving[0]).blueprint)
	if err != nil {
		return err
	}
	var all []ID
	for _, id := range moving {
		all = append(all, d.index.subtree(id)...)
	}
	m, wanted := meanings{doc: d}, d.refs.aimAt(all)
	for _, scene := range scenes {
		m.watch(scene, scene.refs.sites(wanted))
	}
	for _, id := range all {
		m.watch(d, d.refs.namingSites(id))
	}
	if err := run(); err != nil {
		return err
	}
	return m.restore()
}

// meanings holds what some selectors meant before a change.
type meanings struct {
	doc     *Document
	subject ID                // the Thing that is renamed, if one is
	renamed map[string]string // its old and new name

	watched []watched
	seen    map[seenFrom]bool
}

// watched is a selector as one scene sees it.
type watched struct {
	site
	scene *Document
	meant []ID
}

type seenFrom struct {
	siteKey
	scene *Document
}

func (m *meanings) watch(scene *Document, sites []site) {
	if m.seen == nil {
		m.seen = map[seenFrom]bool{}
	}
	for _, s := range sites {
		if key := (seenFrom{s.key(), scene}); !m.seen[key] {
			m.seen[key], m.watched = true, append(m.watched, watched{s, scene, scene.refs.meaning(s)})
		}
	}
}

// restore rewrites the selectors whose meaning has changed: with the new name if that restores it,
// and else with a GUID. It warns of those that it leaves meaning something new.
func (m *meanings) restore() error {
	texts := map[*Document]map[siteKey]string{}
	note := func(d *Document, key siteKey, text string) {
		if texts[d] == nil {
			texts[d] = map[siteKey]string{}
		}
		texts[d][key] = text
	}
	var byGUID []watched
	for _, w := range m.watched {
		r := &w.scene.refs
		if slices.Equal(r.meaning(w.site), w.meant) {
			continue
		}
		text, respelled := r.respell(w.site, w.meant, m.renamed)
		switch {
		case respelled && w.shared != nil:
			if err := m.suitsAll(w, text); err != nil {
				return err
			}
			note(w.shared, w.key(), text)
		case respelled:
			note(w.scene, w.key(), text)
		case len(w.meant) == 1 && r.canUseGUID(w.site, w.meant[0]) && (m.renamed == nil || usesName(w.site, m.renamed)):
			byGUID = append(byGUID, w)
		default:
			if text, ok := r.withGUIDSteps(w.site, w.meant, m.subject, m.renamed); ok {
				note(w.scene, w.key(), text)
			} else if h := m.doc.history; len(h.warnings) < maxWarnings {
				h.warn(r.placeOfSite(w.site), "%s now means %s%s", w.text, w.scene.describeAll(r.meaning(w.site)), w.scene.elsewhere(m.doc))
			}
		}
	}
	for _, w := range byGUID {
		guid, err := w.scene.guidOf(w.meant[0])
		if err != nil {
			return err
		}
		note(w.scene, w.key(), ref.ByGUID(guid))
	}
	for _, d := range m.doc.project.loaded() {
		if err := d.refs.rewrite(texts[d]); err != nil {
			return err
		}
	}
	return nil
}

// suitsAll refuses a new text for a selector in an included file, if another scene needs the old one.
func (m *meanings) suitsAll(w watched, text string) error {
	scenes, err := m.doc.project.includers(w.shared)
	changed := w.site
	changed.selector, _ = ref.Parse(text)
	for _, scene := range scenes {
		meant := scene.refs.meaning(w.site)
		if i := slices.IndexFunc(m.watched, func(other watched) bool { return other.scene == scene && other.key() == w.key() }); i >= 0 {
			meant = m.watched[i].meant
		}
		if len(meant) > 0 && !slices.Equal(scene.refs.meaning(changed), meant) {
			name := m.doc.project.Name
			return fmt.Errorf("%s in %s would have to change, and %s needs it as it is", w.text, name(w.shared.Path()), name(scene.Path()))
		}
	}
	return err
}
