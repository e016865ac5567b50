package flow

import (
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// Clip is one clip of a timeline, as it was authored.
type Clip struct {
	Record    value.Value
	Name      string
	Length    float64 // of one pass, in seconds; 0 leaves it to the last keyframe
	Keyframes []Keyframe
}

// Keyframe is one of a Clip's. Scope.Action describes each of its Actions.
type Keyframe struct {
	Record  value.Value
	At      float64 // seconds from the start of the clip
	Glide   float64 // the seconds that its longest glide takes
	Actions []value.Value
}

var timeSpec = field.Number("", 0, "")

// seconds reads a time as play would, or gives 0.
func seconds(v value.Value) float64 {
	n, _ := timeSpec.Coerce(v)
	return n.Num()
}

// ReadClips reads the value of a timeline's field, index for index.
func ReadClips(clips value.Value) []Clip {
	all := make([]Clip, len(clips.Items()))
	for i, clip := range clips.Items() {
		all[i] = Clip{Record: clip, Name: clip.Fold("name").Str(), Length: seconds(clip.Fold("length"))}
		for _, record := range clip.Fold("keyframes").Items() {
			key := Keyframe{Record: record, At: seconds(record.Fold("at")), Actions: record.Fold("actions").Items()}
			for _, action := range key.Actions {
				key.Glide = max(key.Glide, seconds(action.Fold("over")))
			}
			all[i].Keyframes = append(all[i].Keyframes, key)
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
