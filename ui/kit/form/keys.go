package form

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/field"
	gamepads "diorama/runtime/play/controls"
	"diorama/runtime/world"
	"diorama/ui/kit/devices"
	"diorama/ui/kit/widgets"
)

// AskKey waits, in a pop-up below something, for a key or a gamepad's button or stick.
func AskKey(below fyne.CanvasObject, caught func(key string)) {
	catcher := &keyCatcher{Label: widgets.Label{Text: "Press a key or use a gamepad. A click outside cancels."}}
	catcher.ExtendBaseWidget(catcher)
	popup := widgets.ShowPopup(widgets.CanvasOf(below), widgets.Below(below), widgets.Pad(14, 10, catcher))
	var pads gamepads.Pads
	pads.Update(devices.Pads(), func(world.Input) {}) // what is held already is no answer
	polling := &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		pads.Update(devices.Pads(), func(in world.Input) {
			if in.Strength() > 0.75 { // so that a stick's slant does not count
				catcher.caught(in.Key)
			}
		})
	}}
	catcher.lost = polling.Stop
	catcher.caught = func(key string) {
		catcher.caught = func(string) {}
		popup.Close()
		caught(key)
	}
	widgets.CanvasOf(below).Focus(catcher)
	catcher.gained = polling.Start
	polling.Start()
}

// KeyItems lists all keys and buttons for a search.
func KeyItems(pick func(key string)) (items []widgets.Item) {
	for _, key := range field.Keys() {
		group := "Keys"
		if field.IsPadKey(key) {
			group = "Gamepad"
		}
		items = append(items, widgets.Item{Title: key, Group: group, Pick: func() { pick(key) }})
	}
	return items
}

// keyCatcher takes the next key that is pressed, Tab, Escape and Shift too.
type keyCatcher struct {
	widgets.Label
	caught       func(key string)
	gained, lost func()
}

func (k *keyCatcher) FocusGained() {
	if k.gained != nil {
		k.gained()
	}
}

func (k *keyCatcher) FocusLost()           { k.lost() }
func (k *keyCatcher) TypedRune(rune)       {}
func (k *keyCatcher) KeyUp(*fyne.KeyEvent) {}
func (k *keyCatcher) AcceptsTab() bool     { return true }

// KeyDown catches the keys that are never typed. The others wait for TypedKey, which would otherwise
// reach whatever has the focus next.
func (k *keyCatcher) KeyDown(key *fyne.KeyEvent) {
	switch key.Name {
	case desktop.KeyControlLeft, desktop.KeyControlRight, desktop.KeyAltLeft, desktop.KeyAltRight:
		k.TypedKey(key)
	}
}

func (k *keyCatcher) TypedKey(key *fyne.KeyEvent) {
	if name, known := devices.Key(key); known {
		k.caught(name)
	}
}
