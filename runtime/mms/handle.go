package mms

import (
	"crypto/sha1"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// thing is what a query can know of a T while the file is still being read.
type thing struct {
	index       int
	start       int32
	parent      *thing
	name        string
	tags, types []string
	guid        uuid.UUID
}

// handles finds the Things that let and query() stand for, and gives them GUIDs.
type handles struct {
	text    string
	wanted  bool // the text may ask for a handle
	current *thing
	inside  int // how many components deep the parser is, within the current Thing
	outer   []int
	all     []*thing
	named   map[string][]*thing
	seed    uuid.UUID
	minted  map[int32]uuid.UUID // by the start of the T
}

func (h *handles) start(text string) {
	h.text, h.wanted = text, hasWord(text, "let") || hasWord(text, "query")
	h.named, h.minted = map[string][]*thing{}, map[int32]uuid.UUID{}
}

// hasWord reports whether a word may stand alone in a text, and not just inside others, as let does in bullet.
func hasWord(text, word string) bool {
	for {
		before, after, found := strings.Cut(text, word)
		if !found {
			return false
		}
		if text = after; wordSize(before[max(len(before)-1, 0):]) == 0 && wordSize(after) == 0 {
			return true
		}
	}
}

// open notes the start of a node, and returns its thing if it is a T.
func (h *handles) open(node *statement) *thing {
	if !h.wanted {
		return nil
	}
	if !isThing(node.name) {
		if h.inside++; h.inside == 1 && h.current != nil {
			h.current.types = append(h.current.types, node.name)
		}
		return nil
	}
	h.current = &thing{index: len(h.all), start: node.start, parent: h.current}
	h.all, h.outer, h.inside = append(h.all, h.current), append(h.outer, h.inside), 0
	return h.current
}

func (h *handles) close(t *thing) {
	if t == nil {
		h.inside--
		return
	}
	h.current, h.inside, h.outer = t.parent, h.outer[len(h.outer)-1], h.outer[:len(h.outer)-1]
}

// note learns the current Thing's name, tags or GUID from a statement that sets it.
func (h *handles) note(s *statement) {
	t := h.current
	if t == nil || h.inside > 0 {
		return
	}
	switch key, v, sets := setting(thingFields, s); {
	case !sets:
	case strings.EqualFold(key, "name"):
		t.name = v.Str()
		at, _ := slices.BinarySearchFunc(h.named[t.name], t.index, byIndex)
		h.named[t.name] = slices.Insert(h.named[t.name], at, t)
	case strings.EqualFold(key, "tags"):
		t.tags = v.Strings()
	case strings.EqualFold(key, "guid"):
		t.guid, _ = uuid.Parse(v.Str())
	}
}

func byIndex(t *thing, index int) int { return t.index - index }

// handle returns the ref to a Thing. A GUID that it mints is the same each time the text is read.
func (h *handles) handle(t *thing) value.Value {
	if t.guid == uuid.Nil {
		if h.seed == uuid.Nil {
			h.seed = uuid.NewSHA1(uuid.Nil, []byte(h.text))
		}
		t.guid = uuid.NewHash(sha1.New(), h.seed, []byte(strconv.Itoa(t.index)), 4)
		h.minted[t.start] = t.guid
	}
	return value.Str(ref.ByGUID(t.guid))
}

// Minted lists the GUIDs that were made up for handles. The file did not give them.
func (t *Tree) Minted() map[uuid.UUID]bool {
	minted := map[uuid.UUID]bool{}
	for _, id := range t.handles.minted {
		minted[id] = true
	}
	return minted
}

// find returns the nearest match: the first inside the current Thing, else inside its parent, and so on.
func (h *handles) find(selector *ref.Selector) *thing {
	for scope, up := h.current, 0; ; scope, up = scope.parent, up+1 {
		var best *thing
		for _, path := range selector.Paths {
			if scope != nil && (path.Absolute || up < path.Up) {
				continue
			}
			if found := h.firstFrom(scope, path.Steps); found != nil && (best == nil || found.index < best.index) {
				best = found
			}
		}
		if best != nil || scope == nil {
			return best
		}
	}
}

func (h *handles) firstFrom(scope *thing, steps []ref.Step) *thing {
	candidates := h.all
	if last := steps[len(steps)-1]; last.Named {
		candidates = h.named[last.Name]
	}
	if scope != nil {
		at, _ := slices.BinarySearchFunc(candidates, scope.index, byIndex)
		candidates = candidates[at:]
	}
	for _, t := range candidates {
		if t.matches(steps) {
			return t
		}
	}
	return nil
}

// matches walks up from t, keeping the set of steps that the next ancestor may answer.
func (t *thing) matches(steps []ref.Step) bool {
	for wanted := []int{len(steps) - 1}; len(wanted) > 0; t = t.parent {
		var next []int
		for _, i := range wanted {
			if t.is(steps[i]) {
				if i == 0 {
					return true
				}
				next = append(next, i-1)
			}
			if i+1 < len(steps) && !steps[i+1].Child {
				next = append(next, i)
			}
		}
		if slices.Sort(next); t == nil {
			break
		}
		wanted = slices.Compact(next)
	}
	return false
}

// is reports whether the Thing fits a step. The nil Thing is the scene.
func (t *thing) is(step ref.Step) bool {
	if t == nil || step.Scene {
		return t == nil && step.Scene
	}
	return (!step.Named || step.Name == t.name) &&
		(step.GUID == uuid.Nil || step.GUID == t.guid) &&
		(step.Type == "" || slices.ContainsFunc(t.types, func(name string) bool { return strings.EqualFold(name, step.Type) })) &&
		!slices.ContainsFunc(step.Tags, func(tag string) bool { return !slices.Contains(t.tags, tag) })
}
