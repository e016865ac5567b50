package player

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/play/controls"
	"diorama/runtime/render"
	"diorama/runtime/world"
)

// key is a place on the keyboard, whatever is printed there, and the game's name for it.
type key struct {
	place ebiten.Key
	name  string
}

// keys leaves out F11, which is the player's own.
var keys = func() []key {
	all := []key{
		{ebiten.KeyArrowLeft, "Left"}, {ebiten.KeyArrowRight, "Right"}, {ebiten.KeyArrowUp, "Up"}, {ebiten.KeyArrowDown, "Down"},
		{ebiten.KeyEnter, "Return"}, {ebiten.KeyNumpadEnter, "Return"}, {ebiten.KeyMinus, "-"}, {ebiten.KeyEqual, "="},
		{ebiten.KeyBracketLeft, "["}, {ebiten.KeyBracketRight, "]"}, {ebiten.KeyBackslash, `\`}, {ebiten.KeySemicolon, ";"},
		{ebiten.KeyQuote, "'"}, {ebiten.KeyComma, ","}, {ebiten.KeyPeriod, "."}, {ebiten.KeySlash, "/"}, {ebiten.KeyBackquote, "`"},
		{ebiten.KeyNumpadSubtract, "-"}, {ebiten.KeyNumpadDecimal, "."}, {ebiten.KeyNumpadDivide, "/"},
	}
	add := func(place, name string) {
		k := key{name: name}
		if err := k.place.UnmarshalText([]byte(place)); err != nil {
			panic(err)
		}
		all = append(all, k)
	}
	for _, name := range strings.Fields(`Space Escape Tab Backspace Delete Insert Home End PageUp PageDown Shift Control Alt
		A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F12`) {
		add(name, name)
	}
	for _, digit := range strings.Split("0123456789", "") {
		add("Digit"+digit, digit)
		add("Numpad"+digit, digit)
	}
	return all
}()

var mouseButtons = [...]string{ebiten.MouseButtonLeft: "MouseLeft", ebiten.MouseButtonMiddle: "MouseMiddle", ebiten.MouseButtonRight: "MouseRight"}

// padButtons leaves out the triggers, which are analogue.
var padButtons = [...]string{
	ebiten.StandardGamepadButtonRightBottom: "PadA", ebiten.StandardGamepadButtonRightRight: "PadB",
	ebiten.StandardGamepadButtonRightLeft: "PadX", ebiten.StandardGamepadButtonRightTop: "PadY",
	ebiten.StandardGamepadButtonLeftLeft: "PadLeft", ebiten.StandardGamepadButtonLeftRight: "PadRight",
	ebiten.StandardGamepadButtonLeftTop: "PadUp", ebiten.StandardGamepadButtonLeftBottom: "PadDown",
	ebiten.StandardGamepadButtonCenterRight: "PadStart", ebiten.StandardGamepadButtonCenterLeft: "PadBack",
	ebiten.StandardGamepadButtonFrontTopLeft: "PadLB", ebiten.StandardGamepadButtonFrontTopRight: "PadRB",
	ebiten.StandardGamepadButtonLeftStick: "PadLS", ebiten.StandardGamepadButtonRightStick: "PadRS",
}

// devices tells a game what has changed on the keyboard, the mouse, the gamepads and the touch screen.
type devices struct {
	held   []string // keys and mouse buttons
	cursor geom.Vec
	pads   controls.Pads
	touch  controls.Touch
	layout controls.Layout
	// touching is true from a touch until a key or a gamepad is used, and shows the touch controls.
	touching bool
	started  bool
}

func (d *devices) read(game *play.Game, screen image.Point) {
	toView, _ := render.Fit(game.World(), screen.X, screen.Y).Invert()
	inView := func(at geom.Vec) geom.Vec {
		at = toView.Apply(at)
		return geom.Vec{X: math.Round(at.X), Y: math.Round(at.Y)}
	}
	if !d.started {
		d.started, d.touching = true, hasOnlyTouch()
	}
	if x, y := ebiten.CursorPositionF(); x != d.cursor.X || y != d.cursor.Y {
		d.cursor = geom.Vec{X: x, Y: y}
		game.Input(world.Input{At: inView(d.cursor)})
	}
	send := func(in world.Input) {
		d.touching = d.touching && !in.Down
		game.Input(in)
	}
	d.readKeys(send)
	if typed := ebiten.AppendInputChars(nil); len(typed) > 0 {
		game.Input(world.Input{Text: string(typed)})
	}
	_, turned := ebiten.Wheel()
	controls.Wheel(turned, game.Input)
	d.pads.Update(pluggedPads(), send)

	fingers := touches()
	for i := range fingers {
		fingers[i].View, d.touching = inView(fingers[i].At), true
	}
	d.layout = controls.Layout{}
	if w := game.World(); d.touching && w.Source().Scene.Setting("touchControls").Bool() {
		d.layout = controls.Arrange(w.Inputs(), geom.Vec{X: float64(screen.X), Y: float64(screen.Y)})
	}
	d.touch.Update(d.layout, fingers, game.Input)
}

// readKeys counts a key as pressed anew even if it was down in the last tick too: quick taps on slow frames look like that.
func (d *devices) readKeys(send func(world.Input)) {
	var now, anew []string
	note := func(name string, pressed, justPressed bool) {
		if pressed {
			now = append(now, name)
		}
		if justPressed {
			anew = append(anew, name)
		}
	}
	for _, k := range keys {
		if k.place != ebiten.KeyF9 || !ebiten.IsKeyPressed(ebiten.KeyControl) {
			note(k.name, ebiten.IsKeyPressed(k.place), inpututil.IsKeyJustPressed(k.place))
		}
	}
	for i, name := range mouseButtons {
		note(name, ebiten.IsMouseButtonPressed(ebiten.MouseButton(i)), inpututil.IsMouseButtonJustPressed(ebiten.MouseButton(i)))
	}
	for _, name := range d.held {
		if !slices.Contains(now, name) || slices.Contains(anew, name) {
			send(world.Input{Key: name})
		}
	}
	for _, name := range now {
		if !slices.Contains(d.held, name) || slices.Contains(anew, name) {
			send(world.Input{Key: name, Down: true})
		}
	}
	d.held = now
}

func pluggedPads() (pads []controls.Pad) {
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		if !ebiten.IsStandardGamepadLayoutAvailable(id) {
			continue
		}
		axis := func(a ebiten.StandardGamepadAxis) float64 { return ebiten.StandardGamepadAxisValue(id, a) }
		pad := controls.Pad{
			ID:           int(id),
			LeftStick:    geom.Vec{X: axis(ebiten.StandardGamepadAxisLeftStickHorizontal), Y: axis(ebiten.StandardGamepadAxisLeftStickVertical)},
			RightStick:   geom.Vec{X: axis(ebiten.StandardGamepadAxisRightStickHorizontal), Y: axis(ebiten.StandardGamepadAxisRightStickVertical)},
			LeftTrigger:  ebiten.StandardGamepadButtonValue(id, ebiten.StandardGamepadButtonFrontBottomLeft),
			RightTrigger: ebiten.StandardGamepadButtonValue(id, ebiten.StandardGamepadButtonFrontBottomRight),
		}
		for button, name := range padButtons {
			if name != "" && ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButton(button)) {
				pad.Buttons = append(pad.Buttons, name)
			}
		}
		pads = append(pads, pad)
	}
	return pads
}
