package builtin

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = registerControl[textInput](world.Definition{
	ID: "textInput", Category: interfaceCategory, Icon: "textInput",
	Description: "A line for the player to type, such as a name. While it has the focus, the level gets no keys.",
	Fields: field.Specs{
		field.String("value", "", "What has been typed."),
		field.String("placeholder", "Type here", "What it says while it is empty.").Live(),
		bindField("bind", "it shows and sets"),
		field.Integer("maxLength", 24, "How many characters it takes.").Range(1, 4096),
		interactiveField().Rare(),
		pixelsField("width", 280, "Its width."),
		pixelsField("height", 40, "Its height.").Rare(),
		shownField(), toldField(),
		field.Boolean("left", false, "Outside a panel: the player has finished with it, or clicked another.").Hide(),
		field.Integer("erasing", 0, "Ticks for which Backspace has been held.").Hide(),
	},
	Events: []*world.Event{changedEvent(field.String("value", "", "The new text.")),
		{Name: "submitted", Description: "The player pressed Return or confirm.", Payload: field.Specs{field.String("value", "", "The text.")}}},
	Handlers: []world.Handler{
		{Event: "input.typed", Body: world.Do((*textInput).typed)},
		{Event: "input.keyPressed", Body: world.Do((*textInput).keyPressed)},
		{Event: "thing.clicked", Body: world.Do((*textInput).clicked)},
	},
	OnPlayStart: world.Do((*textInput).tick), OnLateTick: world.Do((*textInput).tick), Order: controlOrder,
	HoldsInput: tells((*textInput).focused),
	Look:       world.Look{Draw: paints((*textInput).draw), Bounds: tells((*textInput).bounds), TakesClicks: takesClicks},
})

type textInput struct {
	value, placeholder, bind string
	maxLength                float64
	interactive              bool
	width, height            float64
	shown                    string
	told                     value.Value
	left                     bool
	erasing                  float64
}

func (t *textInput) wording(i *world.Instance) wording {
	return wording{self: i, field: "placeholder", text: t.placeholder, shown: &t.shown}
}

func (t *textInput) usable() bool { return t.interactive }

func (t *textInput) bounds(*world.Instance) geom.Rect {
	return geom.Centered(geom.Vec{}, t.width, t.height)
}

// focused reports whether what is typed goes here. Outside any panel, that is the first which the player has not left.
func (t *textInput) focused(i *world.Instance) bool {
	if menu, holder := menuOf(i.Thing()); menu != nil {
		return menu.active && menu.focus.Thing(holder) == i.Thing() && i.Thing().Shown()
	}
	for other, instance := range world.Each[textInput](i.Thing().World()) {
		if menu, _ := menuOf(instance.Thing()); menu == nil && !other.left && other.interactive && instance.Thing().Shown() {
			return other == t
		}
	}
	return false
}

func (t *textInput) clicked(c *world.Call) {
	for other := range world.Each[textInput](c.World) {
		other.left = other != t
	}
}

func (t *textInput) typed(c *world.Call) {
	if !t.focused(c.Self) {
		return
	}
	for _, r := range c.Event.Get("text").Str() {
		if !unicode.IsControl(r) && float64(utf8.RuneCountInString(t.value)) < t.maxLength {
			t.value += string(r)
		}
	}
	t.follow(c)
}

func (t *textInput) keyPressed(c *world.Call) {
	key := c.Event.Get("key").Str()
	if menu, _ := menuOf(c.Thing); key == "Backspace" && t.focused(c.Self) {
		t.erase()
		t.follow(c)
	} else if menu == nil && !isTyped(key) && c.World.KeyIs(key, "confirm") && t.focused(c.Self) {
		t.left = true
		t.work(c, c.Self, "confirm")
	}
}

// isTyped reports whether a key makes a character, and so means nothing else to a text input.
func isTyped(key string) bool { return len(key) == 1 || key == "Space" }

// erase takes off the last letter, with its accents.
func (t *textInput) erase() {
	bare := strings.TrimRightFunc(t.value, unicode.IsMark)
	_, size := utf8.DecodeLastRuneInString(bare)
	t.value = bare[:len(bare)-size]
}

func (t *textInput) work(_ *world.Call, self *world.Instance, input string) bool {
	if input == "confirm" {
		self.Emit("submitted", nil, value.Str(t.value))
	}
	return input == "confirm"
}

func (t *textInput) tick(c *world.Call) {
	if t.erasing++; !t.focused(c.Self) || !c.World.KeyDown("Backspace") {
		t.erasing = 0
	} else if repeats(t.erasing) {
		t.erase()
	}
	t.wording(c.Self).fillIn(c)
	t.follow(c)
}

func (t *textInput) follow(c *world.Call) { followed{c.Self, binding(t.bind), &t.told}.follow(c, nil) }

func (t *textInput) draw(i *world.Instance, c *paint.Canvas) {
	w, box := i.Thing().World(), t.bounds(i)
	look := themeOf(w)
	ink, ground, _ := look.inks(t.interactive)
	c.Rect(box, look.radius, paint.Fade(shadow, 0.6))
	c.RectOutline(box, look.radius, 1.5, ground)
	room := paint.Box(box.Min.X+float64(t.height/4), box.Min.Y, t.width-float64(t.height/2), t.height)
	typed := binding(t.bind).outsidePlay(i, value.Str(t.value)).Str()
	if typed == "" {
		drawLabel(i, c, t.wording(i).drawn(), room, paint.Fade(ink, 0.4))
	}
	typed = typed[:min(len(typed), maxShownBytes)]
	drawLabel(i, c, typed, room, ink)
	if w.Playing() && w.Now()/30%2 == 0 && t.focused(i) {
		c.Rect(paint.Box(room.Min.X+min(c.Measure(typed, look.lettering(i)).X, room.Size().X), -t.height*0.3, 2, t.height*0.6), 0, look.accent)
	}
}
