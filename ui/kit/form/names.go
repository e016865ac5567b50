package form

import (
	"errors"
	"strings"

	"diorama/runtime/field"
)

// NameFrom turns what a person typed, such as "Damage per second", into a name that code can use.
func NameFrom(text string) (string, error) {
	var name string
	for i, word := range strings.Fields(text) {
		if i > 0 {
			name += strings.ToUpper(word[:1]) + word[1:]
		} else if word == strings.ToUpper(word) {
			name = strings.ToLower(word)
		} else {
			name = strings.ToLower(word[:1]) + word[1:]
		}
	}
	if field.CheckName(name) != nil {
		return "", errors.New("start with a letter, and use only the letters a to z, digits and _")
	}
	return name, nil
}
