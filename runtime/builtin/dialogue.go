package builtin

import (
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/runtime/yarn"
)

var _ = register(world.Define[dialogue](world.Definition{
	ID: "dialogue", Category: interfaceCategory, Icon: "dialogue",
	Description: "Someone to talk to: plays the lines and choices of a .yarn file in a box.",
	Fields: field.Specs{
		field.New("file", field.TypeDialogue, "The conversation, in Yarn Spinner's format."),
		field.String("node", "Start", "The node that it starts at, unless the start action names another."),
		field.Boolean("startWhenNear", false, "Whether it starts when the player is near and presses confirm.").Titled("Talk when near"),
		pixelsField("range", 64, "How near the player must be.").Rare(),
		field.New("listener", field.TypeSelector, "Who counts as the player. Left empty, any Thing with Platformer, Top-down or Grid mover.").Rare(),
		field.Boolean("showBox", true, "Whether it draws a box, and reads confirm and the arrows. Switch it off to make your own."),
		field.Number("speed", 45, "How fast the letters appear; 0 is all at once.").In("/s").Range(0, 1000).By(1).ZeroIs("at once").Rare(),
		field.List("portraits", field.Record("portrait", "", field.String("speaker", "", "The name before the colon."),
			field.New("image", field.TypeImage, "Their picture."), field.String("tag", "", "If it is given, only for lines with this #tag.")),
			"The pictures beside the lines."),
		field.Boolean("holdInput", true, "Whether the rest of the level gets no keys meanwhile.").Rare(),
		field.String("speaker", "", "Who says the line.").Lock().Rare(),
		field.New("text", field.TypeText, "The line.").Lock().Rare(),
		field.List("choices", field.Record("choice", "", field.String("text", "", "What it says."), field.Boolean("enabled", true, "Whether it can be chosen.")),
			"The options on offer.").Lock().Rare(),
		field.New("at", field.TypeData, "Where the conversation is.").Hide(),
		field.List("styled", field.String("words", "", ""), "The line and then each option, with their markup.").Hide(),
		field.List("tags", field.String("tag", "", ""), "The line's tags.").Hide(),
		field.Integer("unwritten", 0, "Ticks until the whole line is there.").Hide(),
		field.Integer("waiting", 0, "Ticks left of a wait.").Hide(),
		field.Integer("picked", 0, "The option that confirm would choose.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "start", Description: "Begins the conversation.", Body: world.Do(func(d *dialogue, c *world.Call) { d.start(c, c.Str("node")) }),
			Params: field.Specs{field.String("node", "", "Where to begin. Left empty, at the card's node.")}},
		{Name: "next", Description: "Goes on to the next line. It does nothing during choices or a wait.", Body: world.Do((*dialogue).next)},
		{Name: "choose", Description: "Takes one of the choices.", Body: world.Do(func(d *dialogue, c *world.Call) { d.choose(c, int(min(c.Num("index"), 1e6))) }),
			Params: field.Specs{field.Integer("index", 0, "Which one, from 0.").AtLeast(0)}},
		{Name: "stop", Description: "Ends the conversation.", Body: world.Do((*dialogue).stop)},
	},
	Conditions: []*world.Action{
		{Name: "isRunning", Description: "The conversation has begun and not ended.", Body: world.Test(func(d *dialogue, _ *world.Call) bool { return d.running() })},
	},
	Events: []*world.Event{
		{Name: "line", Description: "A line is said.", Payload: field.Specs{field.String("speaker", "", "Who says it, if anyone."), field.String("text", "", "The line.")}},
		{Name: "choices", Description: "Options are on offer, in the field choices."},
		{Name: "command", Description: "The file gives a command, such as <<give key 2>>.", Payload: field.Specs{field.String("name", "", "Its first word."),
			field.List("args", field.String("word", "", ""), "Its other words."), field.String("text", "", "All of it.")}},
		{Name: "ended", Description: "The conversation is over."},
	},
	Handlers:   []world.Handler{{Event: "input.keyPressed", Body: world.Do((*dialogue).keyPressed)}},
	OnTick:     world.Do((*dialogue).tick),
	HoldsInput: tells(func(d *dialogue, _ *world.Instance) bool { return d.holdInput && d.running() }),
	NewLedger:  func() world.Ledger { return &dialogueMemory{} },
	Progress:   []string{"speaker", "text", "choices"},
	Suggest: func(i *world.Instance, name string) []string {
		if script, err := assetsOf(i).Dialogue(world.Fields[dialogue](i).file); err == nil && name == "node" {
			return script.Titles()
		}
		return nil
	},
	Check: checkDialogue,
	Look:  world.Look{Overlay: paints((*dialogue).draw)},
}))

type dialogue struct {
	file, node         string
	startWhenNear      bool
	Range              float64
	listener           string
	showBox            bool
	speed              float64
	portraits          value.Value
	holdInput          bool
	speaker, text      string
	choices            value.Value
	at, styled, tags   value.Value
	unwritten, waiting float64
	picked             float64
}

// dialogueMemory is what all conversations share: their own variables, and what has been visited and seen.
type dialogueMemory struct{ known value.Value }

func (m *dialogueMemory) Clone() world.Ledger { return &dialogueMemory{m.known} }
func (m *dialogueMemory) Save() value.Value   { return m.known.Or(value.Record()) }
func (m *dialogueMemory) Lasts()              {}

func (m *dialogueMemory) Load(v value.Value) error {
	if m.known = v; v.Kind() != value.KindRecord {
		return errors.New("what the dialogue remembers is not a record")
	}
	return nil
}

type dialogueGame struct{ *world.World }

func (g dialogueGame) Variable(name string) *value.Value {
	if i := slices.Index(g.VarNames(), name); i >= 0 {
		return &g.Vars()[i]
	}
	return nil
}

func checkDialogue(fields value.Value, assets *asset.Library) []diag.Diagnostic {
	script, err := assets.Dialogue(fields.Get("file").Str())
	if node := fields.Get("node").Str(); err == nil && script.Node(node) == nil && (fields.Get("startWhenNear").Bool() || node != "Start") {
		d := diag.Unknown("the dialogue", "node", node, script.Titles())
		d.Member = "node"
		return []diag.Diagnostic{d}
	}
	return nil
}

func (d *dialogue) running() bool { return d.at.Len() > 0 }

func (d *dialogue) start(c *world.Call, node string) {
	if d.file == "" {
		warn(c, "no file is chosen, so nothing is said")
		return
	}
	for other, i := range world.Each[dialogue](c.World) { // there is room for one box
		if other != d && d.showBox && other.showBox && other.running() {
			other.end(i)
		}
	}
	if node == "" {
		node = d.node
	}
	d.move(c, func(r *yarn.Run) (yarn.Moment, error) { return r.Start(node) })
}

func (d *dialogue) next(c *world.Call) {
	if d.running() && d.choices.Len() == 0 && d.waiting == 0 {
		d.move(c, (*yarn.Run).Next)
	}
}

func (d *dialogue) choose(c *world.Call, index int) {
	if index >= d.choices.Len() {
		warn(c, "there is no choice %d: %d are on offer, counted from 0", index, d.choices.Len())
	} else if d.choices.Item(index).Get("enabled").Bool() {
		d.move(c, func(r *yarn.Run) (yarn.Moment, error) { return r.Choose(index) })
	}
}

func (d *dialogue) stop(c *world.Call) {
	if d.running() {
		d.end(c.Self)
	}
}

func (d *dialogue) end(i *world.Instance) {
	d.at, d.choices, d.waiting = value.Null(), value.List(), 0
	d.say(yarn.Moment{})
	i.Emit("ended", nil)
}

// move goes on until the conversation has something to show. A listener to its events may move it too, and then has the last word.
func (d *dialogue) move(c *world.Call, step func(*yarn.Run) (yarn.Moment, error)) {
	const mostCommands = 10_000
	for count := 0; ; count, step = count+1, (*yarn.Run).Next {
		c.Spend(100)
		m, err := d.take(c, step)
		if count == mostCommands {
			err = diag.Errorf(diag.Place{Line: m.Number}, "the dialogue goes round and round here, and says nothing")
		}
		if err != nil {
			c.Report(inDialogue(d.file, err))
			d.end(c.Self)
			return
		}
		at := d.at
		if goesOn := d.show(c, m); !goesOn || !d.at.Same(at) || !c.Thing.Alive() {
			return
		}
	}
}

func (d *dialogue) take(c *world.Call, step func(*yarn.Run) (yarn.Moment, error)) (yarn.Moment, error) {
	script, err := c.World.Assets().Dialogue(d.file)
	if err != nil {
		return yarn.Moment{}, err
	}
	memory := c.World.Ledger("dialogue").(*dialogueMemory)
	r := &yarn.Run{Script: script, File: path.Base(strings.ReplaceAll(d.file, `\`, "/")), Game: dialogueGame{c.World},
		Translate: c.World.Translate, State: yarn.State{At: d.at, Memory: memory.known}}
	m, err := step(r)
	d.at, memory.known, d.choices, d.waiting = r.At, r.Memory, value.List(), 0
	return m, err
}

// inDialogue words an error with the file and line that it comes from.
func inDialogue(file string, err error) error {
	if d, ok := errors.AsType[diag.Diagnostic](err); ok && d.Line > 0 {
		d.Message, d.Place = fmt.Sprintf("%s:%d: %s", file, d.Line, d.Message), diag.Place{}
		return d
	}
	return err
}

// show takes up a Moment, and reports whether the conversation goes straight on.
func (d *dialogue) show(c *world.Call, m yarn.Moment) (goesOn bool) {
	switch m.Kind {
	case yarn.Ended:
		d.end(c.Self)
	case yarn.Line:
		d.say(m)
		c.Emit("line", value.Str(m.Speaker), value.Str(m.Text))
	case yarn.Choices:
		first := slices.IndexFunc(m.Choices, func(choice yarn.Choice) bool { return choice.Enabled })
		d.picked, d.unwritten = float64(max(first, 0)), 0
		d.offer(m.Choices)
		c.Emit("choices")
		return first < 0
	case yarn.Command:
		words := append(yarn.Words(m.Text), "")
		c.Emit("command", value.Str(words[0]), value.Strings(words[min(1, len(words)-1):len(words)-1]), value.Str(m.Text))
		return true
	case yarn.Wait:
		d.say(yarn.Moment{})
		d.waiting = float64(max(world.Ticks(m.Seconds), 1))
	}
	return false
}

func (d *dialogue) offer(choices []yarn.Choice) {
	d.choices, d.styled = value.List(), value.List(d.styled.Item(0).Or(value.Str("")))
	for _, choice := range choices {
		d.choices = d.choices.Push(value.Record(value.M("text", value.Str(choice.Text)), value.M("enabled", value.Bool(choice.Enabled))))
		d.styled = d.styled.Push(styledSpans(choice.Spans))
	}
}

// reword shows the line or the options that it is at in the language of now.
func (d *dialogue) reword(c *world.Call) {
	if !d.running() || d.waiting > 0 {
		return
	}
	choices := d.choices
	m, _ := d.take(c, func(r *yarn.Run) (yarn.Moment, error) { return r.Again(), nil })
	if d.choices = choices; m.Kind == yarn.Choices {
		d.offer(m.Choices)
	} else if m.Kind == yarn.Line {
		d.say(m)
		d.unwritten = 0
	}
}

func (d *dialogue) say(m yarn.Moment) {
	d.speaker, d.text, d.tags, d.styled, d.unwritten = m.Speaker, m.Text, value.Strings(m.Tags), value.List(styledSpans(m.Spans)), 0
	if d.speed > 0 && d.showBox {
		d.unwritten = math.Min(math.Ceil(float64(len([]rune(m.Text)))*world.TicksPerSecond/d.speed), 1e9)
	}
}

func styledSpans(spans []yarn.Span) value.Value {
	var out strings.Builder
	for _, s := range spans {
		out.WriteString(paint.Emphasised(s.Text, asset.Emphasis{Bold: s.Bold, Italic: s.Italic}, s.Color))
	}
	return value.Str(out.String())
}

func (d *dialogue) tick(c *world.Call) {
	if d.unwritten = max(d.unwritten-1, 0); d.waiting > 0 {
		d.waiting--
		d.next(c)
	}
}
