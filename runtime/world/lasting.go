package world

import (
	"path"
	"slices"
	"strings"

	"diorama/runtime/value"
)

// lasting is the play state that carries on from scene to scene.
type lasting struct {
	music      []Track // replaced at each change
	transition Transition
	options    Options
}

// Track is a piece of music that is playing, or fading out.
type Track struct {
	File  string  // from the project's root
	Level float64 // from 0 to 1
	step  float64 // what a tick adds to the level; below 0 it is on its way out
}

// Options are what the player has chosen. They last between runs, and loading a game leaves them as they are.
type Options struct {
	Master, Music, Effects float64 // from 0 to 1
	FullScreen             bool
	Keys                   string // a record, in JSON, of the named inputs that have been given other keys; "" for none
	Language               string // its code; "" is the game's own
}

// FirstOptions are those of a player who has chosen nothing.
var FirstOptions = Options{Master: 1, Music: 1, Effects: 1}

// Options returns the storage of the player's options.
func (w *World) Options() *Options { return &w.lasting.options }

// Data returns the options as a file holds them.
func (o Options) Data() value.Value {
	data := value.Record(value.M("master", value.Num(o.Master)), value.M("music", value.Num(o.Music)),
		value.M("effects", value.Num(o.Effects)), value.M("fullScreen", value.Bool(o.FullScreen))).With("keys", o.keys())
	if o.Language != "" {
		data = data.With("language", value.Str(o.Language))
	}
	return data
}

func (o Options) keys() value.Value {
	keys, _ := value.Parse(o.Keys) // absent for none
	return keys
}

// OptionsFrom is the opposite of Data.
func OptionsFrom(v value.Value) Options {
	volume := func(key string) float64 { return share(v.Get(key).Or(value.Num(1)).Num()) }
	o := Options{Master: volume("master"), Music: volume("music"), Effects: volume("effects"), FullScreen: v.Get("fullScreen").Bool(), Language: v.Get("language").Str()}
	if v.Get("keys").Kind() == value.KindRecord {
		o.Keys = v.Get("keys").JSON()
	}
	return o
}

// share keeps a number from 0 to 1.
func share(n float64) float64 {
	if n > 0 {
		return min(n, 1)
	}
	return 0
}

// maxTracks is how many pieces of music sound at once. One more ends the oldest.
const maxTracks = 4

// Music returns the pieces that sound. Callers must not change it.
func (w *World) Music() []Track { return w.lasting.music }

// PlayMusic fades to a file that is named from the scene's folder, or for "" to silence. One that is sounding carries on.
func (w *World) PlayMusic(file string, seconds float64) {
	music := slices.Clone(w.lasting.music)
	if file = strings.ReplaceAll(file, `\`, "/"); file != "" && !path.IsAbs(file) {
		file = path.Join(w.source.Folder, file)
	}
	if file != "" && !slices.ContainsFunc(music, func(t Track) bool { return t.File == file }) {
		music = append(music[max(len(music)+1-maxTracks, 0):], Track{File: file})
	}
	for n := range music {
		if music[n].step = 1 / float64(max(Ticks(seconds), 1)); music[n].File != file {
			music[n].step = -music[n].step
		}
	}
	w.lasting.music = music
}

// Transition hides a change of scene: it covers the view, and after the change uncovers it.
type Transition struct {
	Style   string // "" if there is none
	Leaving bool   // it is covering the scene that is about to end

	elapsed, ticks int // of this half
	wasPaused      bool
	then           Request
}

// Cover returns how much of the view is hidden, from 0 to 1.
func (t Transition) Cover() float64 {
	switch {
	case t.Style == "":
		return 0
	case t.Leaving:
		return float64(t.elapsed) / float64(t.ticks)
	}
	return float64(t.ticks-t.elapsed) / float64(t.ticks)
}

// Transition returns the one that is under way.
func (w *World) Transition() Transition { return w.lasting.transition }

// Leave makes a Request for another scene, after the first half of a transition if it has a style.
// The game stands still until then, and any other such request counts for nothing.
func (c *Call) Leave(r Request, style string, seconds float64) {
	w, t := c.World, &c.World.lasting.transition
	switch ticks := Ticks(seconds / 2); {
	case t.Leaving:
	case style == "" || ticks == 0:
		c.ask(r)
	default:
		r.By = c.blamed().Place()
		*t = Transition{style, true, int(t.Cover() * float64(ticks)), ticks, w.paused, r}
		w.pause(true)
	}
}

// Uncover begins the second half of a transition. Entering a scene does so by itself.
func (w *World) Uncover() {
	if t := w.lasting.transition; t.Leaving {
		w.lasting.transition, w.paused = Transition{Style: t.Style, ticks: t.ticks}, t.wasPaused
	}
}

// tickLasting moves fades and the transition on, in a pause too.
func (w *World) tickLasting() {
	l := &w.lasting
	if slices.ContainsFunc(l.music, func(t Track) bool { return t.step < 0 || t.Level < 1 }) {
		l.music = slices.Clone(l.music)
		for n := range l.music {
			l.music[n].Level = share(l.music[n].Level + l.music[n].step)
		}
		l.music = slices.DeleteFunc(l.music, func(t Track) bool { return t.Level == 0 })
	}
	switch t := &l.transition; {
	case t.Style == "":
	case t.elapsed+1 < t.ticks:
		t.elapsed++
	case t.Leaving:
		t.elapsed, w.requests = t.ticks, append(slices.Clip(w.requests), t.then)
	default:
		*t = Transition{}
	}
}

func (l lasting) data() value.Value {
	var m members
	var music []value.Value
	for _, t := range l.music {
		music = append(music, value.List(value.Str(t.File), value.Num(t.Level), value.Num(t.step)))
	}
	t := l.transition
	m.add("music", value.List(music...), len(music) > 0)
	m.add("transition", value.List(value.Str(t.Style), value.Bool(t.Leaving), value.Int(t.elapsed), value.Int(t.ticks), value.Bool(t.wasPaused),
		value.Bool(t.then.Kind == Restart), value.Str(t.then.Name), value.Str(t.then.Arrive)), t.Style != "")
	m.add("options", l.options.Data(), l.options != FirstOptions)
	return value.Record(m...)
}

func (r *resumer) readLasting(data value.Value) error {
	l, saved := lasting{options: r.w.lasting.options}, data.Get("lasting")
	music := saved.Get("music").Items()
	for _, v := range music[:min(len(music), maxTracks)] {
		l.music = append(l.music, Track{r.Moved(v.Item(0).Str()), share(v.Item(1).Num()), v.Item(2).Num()})
	}
	if v := saved.Get("transition"); v.Item(3).Int() > 0 {
		then := Request{Name: v.Item(6).Str(), Arrive: v.Item(7).Str()}
		if v.Item(5).Bool() {
			then.Kind = Restart
		}
		l.transition = Transition{v.Item(0).Str(), v.Item(1).Bool(), max(min(v.Item(2).Int(), v.Item(3).Int()), 0), v.Item(3).Int(), v.Item(4).Bool(), then}
	}
	r.snapshot.state.lasting = l
	return nil
}
