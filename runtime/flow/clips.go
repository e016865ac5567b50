package flow

import (
	"slices"

	"diorama/runtime/value"
)

// Clip is one clip of a timeline, as it was authored.
type Clip struct {
	Record    value.Value
	Keyframes []Keyframe
}

// Keyframe is one of a Clip's. Scope.Action describes each of its Actions.
type Keyframe struct {
	Record  value.Value
	Actions []value.Value
}

// ReadClips reads the value of a timeline's field, index for index.
func ReadClips(clips value.Value) []Clip {
	all := make([]Clip, len(clips.Items()))
	for i, clip := range clips.Items() {
		all[i].Record = clip
		for _, keyframe := range clip.Fold("keyframes").Items() {
			all[i].Keyframes = append(all[i].Keyframes, Keyframe{keyframe, keyframe.Fold("actions").Items()})
		}
	}
	return all
}

// MapActions passes each action of each keyframe of a timeline's clips through change.
// If none changes, the result is the Same Value.
func MapActions(clips value.Value, change func(action value.Value) value.Value) value.Value {
	return mapList(clips, "", func(clip value.Value) value.Value {
		return mapList(clip, "keyframes", func(keyframe value.Value) value.Value { return mapList(keyframe, "actions", change) })
	})
}

// mapList passes through change the items of the list under a key, or for "", of the Value itself.
func mapList(v value.Value, key string, change func(value.Value) value.Value) value.Value {
	var path []string
	if key != "" {
		path = []string{key}
	}
	list := v.At(path...)
	var items []value.Value
	for i, item := range list.Items() {
		if changed := change(item); !changed.Same(item) {
			if items == nil {
				items = slices.Clone(list.Items())
			}
			items[i] = changed
		}
	}
	if items == nil {
		return v
	}
	return v.WithAt(path, value.List(items...).WithPos(list.Pos()))
}
