package builtin

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"sort"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/exact"
	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// spriteArt is the frames and clips that a sprite's fields describe. Sprites that agree share one.
type spriteArt struct {
	spriteSource
	sheet  *asset.Sheet // nil if there is no image to show
	timed  []spriteClip
	faults []error // of its clips
	traces map[spritePose]value.Value
}

// spriteSource is all that a spriteArt depends on.
type spriteSource struct {
	spriteCut
	region, clips value.Value
}

type spriteCut struct {
	library                                  *asset.Library
	version                                  uint64
	image                                    string
	frameWidth, frameHeight, margin, spacing float64
	colorKey                                 color.NRGBA
}

type spriteClip struct {
	name   string
	frames []int
	ends   []float64 // of each frame, in ticks from the start
	loop   bool
	gait   gait     // what its name says that it shows
	way    geom.Vec // and in which direction, if it says
}

// spriteArts is a World's cache of them.
type spriteArts struct{ made map[spriteKey]*spriteArt }

type spriteKey struct {
	spriteCut
	region, clips uint64 // hashes
}

const maxSpriteArts = 4096

func (s *sprite) artOf(i *world.Instance) *spriteArt {
	library := assetsOf(i)
	if a := s.art; a != nil && a.library == library && a.version == library.Version() && a.image == s.image &&
		a.frameWidth == s.frameWidth && a.frameHeight == s.frameHeight && a.margin == s.margin && a.spacing == s.spacing &&
		a.colorKey == s.colorKey && sameOrEqual(&s.region, a.region) && sameOrEqual(&s.clips, a.clips) {
		s.image = a.image // the very same text compares at once the next time
		return a
	}
	cut := spriteCut{library, library.Version(), s.image, s.frameWidth, s.frameHeight, s.margin, s.spacing, s.colorKey}
	key, cache := spriteKey{cut, s.region.Hash(), s.clips.Hash()}, world.Local[spriteArts](i.Thing().World())
	if s.art = cache.made[key]; s.art == nil {
		if cache.made == nil || len(cache.made) >= maxSpriteArts {
			cache.made = map[spriteKey]*spriteArt{}
		}
		s.art = newSpriteArt(spriteSource{cut, s.region, s.clips})
		cache.made[key] = s.art
	}
	return s.art
}

// checkSprite leaves an image that cannot be read to the check of all paths.
func checkSprite(fields value.Value, assets *asset.Library) (problems []diag.Diagnostic) {
	number := func(name string) float64 { return fields.Get(name).Num() }
	source := spriteSource{spriteCut{library: assets, image: fields.Get("image").Str(), frameWidth: number("frameWidth"),
		frameHeight: number("frameHeight"), margin: number("margin"), spacing: number("spacing")}, fields.Get("region"), fields.Get("clips")}
	if img, err := source.picture(); img == nil && err == nil {
		return []diag.Diagnostic{diag.Warningf(diag.Place{Member: "region"}, "the region lies outside the image")}
	}
	name := fields.Get("clip").Str()
	if name == "" && source.clips.Len() == 0 && fields.Get("cues").Len() == 0 {
		return nil
	}
	art := newSpriteArt(source)
	for _, fault := range art.faults {
		problems = append(problems, diag.Warningf(diag.Place{Member: "clips"}, "%v", fault))
	}
	if name != "" && art.sheet != nil && problems == nil && art.clip(name) == nil {
		unknown := diag.Unknown("the sprite", "clip", name, art.clipNames())
		unknown.Severity, unknown.Member = diag.Warning, "clip"
		problems = append(problems, unknown)
	}
	return append(problems, checkCues(fields.Get("cues"), art)...)
}

// sameOrEqual reports whether a field equals other. If so it makes them one Value, which is quick
// to see the next time.
func sameOrEqual(field *value.Value, other value.Value) bool {
	if field.Same(other) {
		return true
	}
	equal := field.Equal(other)
	if equal {
		*field = other
	}
	return equal
}

func newSpriteArt(source spriteSource) *spriteArt {
	a := &spriteArt{spriteSource: source, sheet: source.cutSheet()}
	if a.sheet == nil {
		return a
	}
	for _, v := range a.clips.Items() {
		name := v.Get("name").Str()
		frames, err := asset.ParseFrames(v.Get("frames").Str(), len(a.sheet.Frames))
		if err != nil {
			a.faults = append(a.faults, fmt.Errorf("the clip %q: %w", name, err))
			continue
		}
		a.addClip(asset.Tag{Name: name, Frames: frames, Loop: v.Get("loop").Bool()}, func(int) float64 { return 1 / v.Get("fps").Num() })
	}
	for _, tag := range a.sheet.Tags {
		a.addClip(tag, func(frame int) float64 { return a.sheet.Frames[frame].Seconds })
	}
	nameGaits(a.timed)
	return a
}

func (s *spriteSource) cutSheet() *asset.Sheet {
	if asset.IsSheet(s.image) {
		sheet, _ := s.library.Sheet(s.image)
		return sheet
	}
	img, _ := s.picture()
	if img == nil {
		return nil
	}
	return asset.Slicing{Frame: image.Pt(int(s.frameWidth), int(s.frameHeight)), Margin: int(s.margin), Spacing: int(s.spacing)}.Sheet(img)
}

// picture returns the region of a plain image, which is nil if it lies outside.
func (s *spriteSource) picture() (*asset.Image, error) {
	if s.image == "" || asset.IsSheet(s.image) {
		return nil, errNoPicture
	}
	img, err := s.library.Image(s.image)
	if err != nil {
		return nil, err
	}
	if s.colorKey.A != 0 {
		img = img.Keyed(s.colorKey)
	}
	return img.Cut(tile.Region(s.region, img.Size())), nil
}

var errNoPicture = errors.New("the sprite has no plain image")

func (a *spriteArt) addClip(tag asset.Tag, seconds func(frame int) float64) {
	clip, end := spriteClip{name: tag.Name, frames: tag.Frames, loop: tag.Loop}, 0.0
	for _, frame := range tag.Frames {
		end += float64(seconds(frame) * world.TicksPerSecond)
		clip.ends = append(clip.ends, end)
	}
	a.timed = append(a.timed, clip)
}

// clip returns a clip by its name, failing that in any letter case, or nil.
func (a *spriteArt) clip(name string) (found *spriteClip) {
	for i := 0; i < len(a.timed) && name != ""; i++ {
		if c := &a.timed[i]; c.name == name {
			return c
		} else if found == nil && len(c.name) == len(name) && strings.EqualFold(c.name, name) {
			found = c
		}
	}
	return found
}

func (a *spriteArt) clipNames() []string {
	names := make([]string, len(a.timed))
	for i, c := range a.timed {
		names[i] = c.name
	}
	return names
}

// halfTick makes each frame start at the tick nearest its time, so that a long clip does not drift.
const halfTick = 0.499999

func (c *spriteClip) frameAt(ticks float64) int { return c.frames[c.placeAt(ticks)] }

// placeAt returns the place, among the clip's frames, of the one that shows.
func (c *spriteClip) placeAt(ticks float64) int {
	last := len(c.ends) - 1
	if ticks += halfTick; c.loop {
		ticks = exact.Mod(ticks, c.ends[last])
	}
	return sort.Search(last, func(i int) bool { return c.ends[i] > ticks })
}

// framesShown returns how many frames the clip has shown, over all its rounds, with the one that shows now.
func (c *spriteClip) framesShown(ticks float64) float64 {
	rounds := 0.0
	if length := c.ends[len(c.ends)-1]; c.loop && length > 0 {
		rounds = math.Round((ticks + halfTick - exact.Mod(ticks+halfTick, length)) / length)
	}
	return float64(rounds*float64(len(c.frames))) + float64(c.placeAt(ticks)+1)
}

func (c *spriteClip) finished(ticks float64) bool {
	return !c.loop && ticks > 0 && ticks+halfTick >= c.ends[len(c.ends)-1]
}
