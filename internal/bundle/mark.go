package bundle

import (
	"bytes"
	"crypto/sha256"
	"errors"

	"diorama/internal/release"
)

// PlayerStamp is in every player that was built for this version of Diorama.
const PlayerStamp = "Diorama player " + release.Version + "\n"

// mark says what this program is. An export that has no player copies the editor and changes the
// last byte of this in the copy, which is then a game whatever becomes of its archive.
var mark = []byte("Diorama program 7c1e52d09b4f: E")

// Marked reports whether this program is a copy of the editor that was made into a game.
func Marked() bool { return mark[len(mark)-1] == 'G' }

// Mark makes the bytes of this program into those of a game.
func Mark(program []byte) error {
	at := bytes.Index(program, mark)
	if at < 0 {
		return errors.New("this program has been packed or changed, so it cannot copy itself into a game")
	}
	// A Mac runs a page only if its digest is in the program's signature.
	const pageSize = 4096
	at += len(mark) - 1
	page := program[at/pageSize*pageSize : min((at/pageSize+1)*pageSize, len(program))]
	before := sha256.Sum256(page)
	program[at] = 'G'
	if signed := bytes.LastIndex(program, before[:]); signed >= 0 {
		after := sha256.Sum256(page)
		copy(program[signed:], after[:])
	}
	return nil
}
