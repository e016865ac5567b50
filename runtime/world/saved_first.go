package world

import (
	"maps"
	"slices"
	"strconv"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Format 1 of a saved game numbers its Things, and has only a digest of the tree that the numbers count in.

// FromFirstFormat turns the state in a saved game of format 1 into what Resume reads.
func (w *World) FromFirstFormat(data value.Value, renames record.Renames) value.Value {
	things := slices.Clone(data.Get("things").Items())
	for n, t := range things {
		things[n] = withPresentNames(t)
	}
	kinds := []value.Value{value.Record()}
	var outlines members
	versions := value.Record()
	for _, shape := range data.Get("shapes").Members() {
		tree, err := w.plan(""), error(nil)
		if shape.Key != "" {
			tree, err = w.spawnable(renames.Name(record.RenameBlueprint, shape.Key))
		}
		var outline []outlined
		if err == nil {
			length, migrated, version := tree.whenOfShape(shape.Value, w.registry.list)
			if outline = w.outline(tree.all[0].blueprint)[:length]; migrated != nil {
				versions = versions.With(migrated.ID, value.Record(value.M("version", value.Int(version))))
			}
		}
		var plans []value.Value
		for n, o := range outline {
			var planned members
			for _, part := range tree.all[n].parts {
				planned.add(part.def.ID, value.Null(), true)
			}
			plans = append(plans, o.data(len(kinds)))
			kinds = append(kinds, o.kind.With("components", value.Record(planned...)))
		}
		if plans == nil {
			plans = outlineByNames(things, shape.Key)
			w.Report(diag.Warningf(diag.Place{}, "the saved game is in format 1 and its Things have changed, so those that their names do not tell apart start afresh"))
		}
		outlines.add(shape.Key, value.List(plans...), true)
	}
	return data.With("things", value.List(things...)).With("authored", value.Record(value.M("first", value.Bool(true)),
		value.M("outlines", value.Record(outlines...)), value.M("kinds", value.List(kinds...)), value.M("components", versions)))
}

// withPresentNames returns a saved Thing with the one hidden field of a built-in that format 1 has under another name.
func withPresentNames(thing value.Value) value.Value {
	for n, c := range thing.Get("components").Items() {
		if fields := c.Get("fields"); c.Get("type").Str() == "platformer" && fields.Get("urge").IsSet() {
			return thing.WithAt([]string{"components", strconv.Itoa(n), "fields"}, fields.Without("urge").With("keptJump", fields.Get("urge")))
		}
	}
	return thing
}

// whenOfShape is lengthOfShape, trying also each earlier version of one component.
func (tree *planTree) whenOfShape(shape value.Value, defs []*Definition) (length int, migrated *Definition, version int) {
	if length = tree.lengthOfShape(shape, nil, 0); length > 0 {
		return length, nil, 0
	}
	for _, def := range defs {
		for _, version := range slices.Sorted(maps.Keys(def.Migrate)) {
			if length = tree.lengthOfShape(shape, def, version); length > 0 {
				return length, def, version
			}
		}
	}
	return 0, nil, 0
}

// lengthOfShape returns how many plans the tree had when it had a digest: all, or fewer if Things
// have only been added at its end. It returns 0 after any other change.
func (tree *planTree) lengthOfShape(shape value.Value, older *Definition, version int) int {
	const mostAdded = 200
	var words []value.Value
	ends := make([]int, len(tree.all)+1)
	for n, p := range tree.all {
		words = append(words, value.Str(p.name), value.Int(len(p.children)))
		for _, part := range p.parts {
			words = append(words, value.Str(part.def.ID), value.Int(part.def.Version))
			if part.def == older {
				words[len(words)-1] = value.Int(version)
			}
		}
		ends[n+1] = len(words)
	}
	children := tree.all[0].children
	for kept := len(children); kept >= max(len(children)-mostAdded, 0); kept-- {
		length := len(tree.all)
		if kept < len(children) {
			length = children[kept].number
		}
		if words[1] = value.Int(kept); digest(value.List(words[:ends[length]]...)).Equal(shape) {
			return length
		}
	}
	return 0
}

// outlineByNames makes up the outline of a blueprint, or of the scene, from those of its Things that were saved.
// It numbers them anew, and drops their names, which are now the outline's.
func outlineByNames(things []value.Value, blueprint string) (plans []value.Value) {
	outline := []outlined{{identity: record.SceneIdentity, parent: -1}}
	numbers, byID, namesakes := map[int]int{0: 0}, map[int]int{}, map[record.Identity]int{}
	for k, v := range things {
		if v.Get("blueprint").Str() != blueprint {
			continue
		}
		n, known := numbers[v.Get("number").Int()]
		if !known {
			parent, name := byID[v.Get("parent").Int()], v.Get("name").Str()
			n, outline = len(outline), append(outline, outlined{identity: outline[parent].identity.Named(name), parent: parent, name: name})
			numbers[v.Get("number").Int()] = n
			namesakes[outline[n].identity]++
		}
		byID[v.Get("id").Int()], things[k] = n, v.With("number", value.Int(n))
		if n > 0 || blueprint == "" {
			things[k] = things[k].Without("name")
		}
	}
	for _, o := range outline {
		if o.position.X = unknownPlace; namesakes[o.identity] > 1 {
			o.identity = 0
		}
		plans = append(plans, o.data(0))
	}
	return plans
}

// unknownPlace is where no Thing stands, so that none is found by it.
const unknownPlace = 1e300
