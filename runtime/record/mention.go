package record

import (
	"diorama/runtime/diag"
	"diorama/runtime/field"
)

// Mention is one name as it is written somewhere: in a field, a key, a flow or a piece of code.
type Mention struct {
	// Kind is that of the Rename that would change it, and In and Of are as in that Rename. The Text of a
	// RenameThing is a whole selector, that of a RenameInput may be a key, and that of a RenameFile starts
	// from the scene's folder. Text of no known meaning has no Kind, and its Of names what holds it.
	Kind   RenameKind
	In, Of string
	Text   string
	// Type is TypeRef or TypeSelector for a selector, and for a path says what sort of file it is, if that is known.
	Type   field.Type
	Form   Form
	InCode bool
	Place  diag.Place
}

// Form says how surely a Mention is what its Kind says.
type Form uint8

// The forms. A walk does not change the text of those from Doubtful on.
const (
	Plain    Form = iota
	Declared      // the place that gives the name its meaning
	Guessed       // only its look tells, so it follows a rename but is never a problem
	Doubtful      // it may be that name, or something else of the same spelling; with no In, anyone's
	Built         // code puts the name together; Text has a Gap for each piece that is worked out
	Indirect      // code takes the name from what Text names: a field, a variable or a parameter
)

// Gap stands for any text in a Built Mention.
const Gap = "\x00"

// Change returns a Mention's new text, or its old text to leave it alone.
type Change func(Mention) string
