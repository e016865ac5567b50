package field

import "strings"

const keyNames = `Left Right Up Down Space Return Escape Tab Backspace Delete Insert Home End PageUp PageDown
	Shift Control Alt MouseLeft MouseRight MouseMiddle
	A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9
	F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 - = [ ] \ ; ' , . / ` + "`"

// keySpellings maps each accepted spelling, in lower case, to the key's name.
var keySpellings = func() map[string]string {
	spellings := map[string]string{
		"enter": "Return", "kp_enter": "Return", "esc": "Escape", "ctrl": "Control", "del": "Delete",
		"prior": "PageUp", "next": "PageDown",
		"arrowleft": "Left", "arrowright": "Right", "arrowup": "Up", "arrowdown": "Down",
		"leftshift": "Shift", "rightshift": "Shift", "leftcontrol": "Control", "rightcontrol": "Control",
		"leftalt": "Alt", "rightalt": "Alt",
	}
	for _, name := range Keys() {
		spellings[strings.ToLower(name)] = name
	}
	return spellings
}()

// Keys lists the names of the keys and pointer buttons.
func Keys() []string { return strings.Fields(keyNames) }

// KeyName returns the proper name of a key spelled in any letter case. Other text, which may
// name one of the scene's inputs, comes back trimmed, with false.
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
