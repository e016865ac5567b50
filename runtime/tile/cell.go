package tile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The limits of a map.
const (
	MaxSide   = 16384     // rows, and columns
	MaxNumber = 1<<24 - 1 // of a tile
	maxOffset = 1024      // pixels off the grid
	maxStack  = 64        // tiles in a cell
)

// Flip is a set of flips. Diagonal, which swaps x and y, comes first.
// On a hexagonal grid Diagonal is a turn by 60 degrees instead.
type Flip uint8

// The flips, written h, v, d and r after a tile's number.
const (
	Horizontal Flip = 1 << iota
	Vertical
	Diagonal
	Turn120 // only on a hexagonal grid
)

const flipLetters = "hvdr"

// Collision is how a cell meets moving Things.
type Collision uint8

// The collisions. A cell's is the greatest of its tiles' and its mark's.
const (
	None Collision = iota
	Ladder
	OneWay
	Solid
)

// The collisions as the tiles field names them, and as marks in a row of cells.
var (
	collisionNames = [...]string{None: "none", Ladder: "ladder", OneWay: "oneWay", Solid: "solid"}
	markTexts      = [...]string{None: ".", Ladder: "H", OneWay: "^", Solid: "#"}
)

// String returns the collision's name in the tiles field.
func (c Collision) String() string { return collisionNames[c] }

// ParseCollision is the reverse of String.
func ParseCollision(name string) (Collision, bool) {
	i := slices.Index(collisionNames[:], name)
	return Collision(max(i, 0)), i >= 0
}

// Tile is one item in a cell: a picture, or a mark that only collides.
type Tile struct {
	Number int32 // 0 for a mark
	Dx, Dy int16 // off the grid
	Flip   Flip
	Faded  uint8     // percent of its opacity that is taken off
	Mark   Collision // written #, ^ or H
}

// String returns the tile as a row of cells holds it.
func (t Tile) String() string {
	if t.Number == 0 {
		return markTexts[t.Mark]
	}
	text := strconv.Itoa(int(t.Number))
	for i := range flipLetters {
		if t.Flip>>i&1 != 0 {
			text += flipLetters[i : i+1]
		}
	}
	if t.Dx != 0 || t.Dy != 0 {
		text += fmt.Sprintf("@%d,%d", t.Dx, t.Dy)
	}
	if t.Faded != 0 {
		text += "%" + strconv.Itoa(100-int(t.Faded))
	}
	return text
}

// Cell returns the text of a cell that holds these tiles, the lowest first.
func Cell(stack ...Tile) string {
	texts := make([]string, 0, len(stack))
	for _, t := range stack[max(len(stack)-maxStack, 0):] {
		if t.Number != 0 || t.Mark != None {
			texts = append(texts, t.String())
		}
	}
	if len(texts) == 0 {
		return "."
	}
	return strings.Join(texts, "+")
}

// row is one line of cells. A cell is a tile's number with its flips above it, or, from stacked up,
// the place in stacks of anything more.
type row struct {
	text   string
	cells  []uint32
	stacks [][]Tile
	reach  int   // the furthest that a tile is off the grid
	top    int32 // the highest tile number
	err    error // the first cell that could not be read, and so is empty
}

const stacked = 1 << 31

func isSpace(b byte) bool { return b <= ' ' }

func parseRow(text string) *row {
	r := &row{text: text, cells: make([]uint32, 0, min(strings.Count(text, " ")+1, MaxSide))}
	known := map[string]uint32{}
	for at := 0; at < len(text); at++ {
		if isSpace(text[at]) {
			continue
		}
		if len(r.cells) == MaxSide {
			r.err = fmt.Errorf("it is over the limit of %d columns", MaxSide)
			break
		}
		start := at
		number, size := digits(text[at:])
		for at += size; at < len(text) && !isSpace(text[at]); {
			at++
		}
		word := text[start:at]
		if size == len(word) && number <= MaxNumber || word == "." {
			r.cells, r.top = append(r.cells, uint32(number)), max(r.top, int32(number))
			continue
		}
		code, seen := known[word]
		if !seen {
			code = r.encode(word)
			known[word] = code
		}
		r.cells = append(r.cells, code)
	}
	return r
}

// digits reads the number that text starts with; a very long one comes out above MaxNumber.
func digits(text string) (number, size int) {
	for ; size < len(text) && text[size]-'0' <= 9; size++ {
		number = min(number*10+int(text[size]-'0'), MaxNumber+1)
	}
	return number, size
}

func (r *row) encode(word string) uint32 {
	var stack []Tile
	for part := range strings.SplitSeq(word, "+") {
		t, ok := parseTile(part)
		if !ok || len(stack) == maxStack {
			if r.err == nil {
				r.err = fmt.Errorf("its cell %d, %.40q, is not a tile such as 12, 12h or 12+7", len(r.cells)+1, word)
			}
			return 0
		}
		if t.Number != 0 || t.Mark != None {
			stack = append(stack, t)
		}
		r.reach, r.top = max(r.reach, int(t.Dx), int(-t.Dx), int(t.Dy), int(-t.Dy)), max(r.top, t.Number)
	}
	if len(stack) == 0 {
		return 0
	}
	if t := stack[0]; len(stack) == 1 && t == (Tile{Number: t.Number, Flip: t.Flip}) {
		return uint32(t.Number) | uint32(t.Flip)<<24
	}
	r.stacks = append(r.stacks, stack)
	return stacked | uint32(len(r.stacks)-1)
}

func parseTile(text string) (t Tile, ok bool) {
	if mark := slices.Index(markTexts[:], text); mark >= 0 {
		return Tile{Mark: Collision(mark)}, true
	}
	text, opacity, faded := strings.Cut(text, "%")
	text, offset, moved := strings.Cut(text, "@")
	number, size := digits(text)
	t.Number, ok = int32(number), size > 0 && number <= MaxNumber
	for _, letter := range strings.ToLower(text[size:]) {
		i := strings.IndexRune(flipLetters, letter)
		t.Flip, ok = t.Flip|1<<max(i, 0), ok && i >= 0
	}
	within := func(text string, lo, hi int) int {
		n, err := strconv.Atoi(text)
		ok = ok && err == nil && n >= lo && n <= hi
		return n
	}
	if x, y, _ := strings.Cut(offset, ","); moved {
		t.Dx, t.Dy = int16(within(x, -maxOffset, maxOffset)), int16(within(y, -maxOffset, maxOffset))
	}
	if faded {
		t.Faded = uint8(100 - within(opacity, 0, 100))
	}
	return t, ok
}

// stack returns a cell's tiles, in room if there is just one.
func (r *row) stack(column int, room *[1]Tile) []Tile {
	if uint(column) >= uint(len(r.cells)) {
		return nil
	}
	switch code := r.cells[column]; {
	case code == 0:
		return nil
	case code >= stacked:
		return r.stacks[code-stacked]
	default:
		room[0] = Tile{Number: int32(code & MaxNumber), Flip: Flip(code >> 24)}
		return room[:]
	}
}
