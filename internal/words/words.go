// Package words spells counts and errors for the window's panels and the commands.
package words

import (
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf8"

	"diorama/runtime/diag"
)

// Count returns a number with its noun, as in "1 Thing" and "12,000 Things".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Thousands(n) + " " + noun
}

// Thousands returns a count with a comma between its thousands.
func Thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}

// Failure returns what an error says, to start a line with.
func Failure(err error) string {
	text := diag.From(err, diag.Place{}).Error()
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
