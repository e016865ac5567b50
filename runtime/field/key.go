package field

import (
	"slices"
	"strconv"
	"strings"
)

// Players is how many can play at once. They are numbered from 1.
const Players = 4

const keyboardNames = `Left Right Up Down Space Return Escape Tab Backspace Delete Insert Home End PageUp PageDown
	Shift Control Alt MouseLeft MouseRight MouseMiddle WheelUp WheelDown
	A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9
	F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 - = [ ] \ ; ' , . / ` + "`"

// A gamepad's buttons are named for their places on an Xbox pad. Each way that a stick tilts counts as a key.
const padNames = `PadA PadB PadX PadY PadLeft PadRight PadUp PadDown PadStart PadBack PadLB PadRB PadLT PadRT PadLS PadRS
	LeftStickLeft LeftStickRight LeftStickUp LeftStickDown RightStickLeft RightStickRight RightStickUp RightStickDown`

// Axis is a line along which a stick moves, with the keys at its two ends.
type Axis struct{ Name, Negative, Positive string }

// Axes returns the left stick's axes and then the right one's, X before Y.
func Axes() [4]Axis {
	return [...]Axis{
		{"LeftStickX", "LeftStickLeft", "LeftStickRight"}, {"LeftStickY", "LeftStickUp", "LeftStickDown"},
		{"RightStickX", "RightStickLeft", "RightStickRight"}, {"RightStickY", "RightStickUp", "RightStickDown"},
	}
}

// keySpellings maps each accepted spelling, in lower case, to the key's name.
var keySpellings = func() map[string]string {
	spellings := map[string]string{
		"enter": "Return", "kp_enter": "Return", "esc": "Escape", "ctrl": "Control", "del": "Delete",
		"prior": "PageUp", "next": "PageDown",
		"arrowleft": "Left", "arrowright": "Right", "arrowup": "Up", "arrowdown": "Down",
		"leftshift": "Shift", "rightshift": "Shift", "leftcontrol": "Control", "rightcontrol": "Control",
		"leftalt": "Alt", "rightalt": "Alt",
		"padselect": "PadBack", "padl1": "PadLB", "padr1": "PadRB", "padl2": "PadLT", "padr2": "PadRT", "padl3": "PadLS", "padr3": "PadRS",
	}
	for _, name := range Keys() {
		spellings[strings.ToLower(name)] = name
	}
	return spellings
}()

// Keys lists the names of the keys and pointer buttons, and then PadKeys.
func Keys() []string { return slices.Concat(strings.Fields(keyboardNames), PadKeys()) }

// PadKeys lists the names of a gamepad's buttons, and of the ways that its sticks tilt.
func PadKeys() []string { return strings.Fields(padNames) }

// IsPadKey reports whether a key's proper name is one of PadKeys.
func IsPadKey(key string) bool {
	return strings.HasPrefix(key, "Pad") || strings.Contains(key, "Stick")
}

// KeyName returns the proper name of a key spelled in any letter case. Other text, which may
// be a named input, comes back trimmed, with false.
func KeyName(text string) (string, bool) {
	if text == " " {
		return "Space", true
	}
	text = strings.TrimSpace(text)
	if name, ok := keySpellings[strings.ToLower(text)]; ok {
		return name, true
	}
	return text, false
}

// CutPlayer splits text such as "P2:Left" into the player and the rest. With no such prefix, the player is 1.
func CutPlayer(text string) (player int, rest string) {
	if len(text) > 3 && text[2] == ':' && (text[0] == 'P' || text[0] == 'p') && text[1] >= '1' && text[1] <= '0'+Players {
		return int(text[1] - '0'), text[3:]
	}
	return 1, text
}

// WithPlayer is the opposite of CutPlayer.
func WithPlayer(player int, name string) string {
	if player <= 1 {
		return name
	}
	return "P" + strconv.Itoa(player) + ":" + name
}
