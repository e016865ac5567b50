package tile

import (
	"image"
	"math"
	"slices"
	"strings"

	"diorama/runtime/asset"
)

// Arrangement is one way in which a block of tiles may hold a terrain.
type Arrangement struct {
	Name     string
	Patterns []Pattern // row by row; 0 for a tile that is no part of it
}

// drawnArrangements show each tile as its ninths, with a space between tiles.
var drawnArrangements = []struct{ name, picture string }{
	{"A box of 9", `
		... ... ...
		.## ### ##.
		.## ### ##.

		.## ### ##.
		.## ### ##.
		.## ### ##.

		.## ### ##.
		.## ### ##.
		... ... ...`},
	{"A box, with a pillar on its right", `
		... ... ... ...
		.## ### ##. .#.
		.#. .#. .#. .#.

		.#. .#. .#. .#.
		.## ### ##. .#.
		.#. .#. .#. .#.

		.#. .#. .#. .#.
		.## ### ##. .#.
		... ... ... ...

		... ... ... ...
		.## ### ##. .#.
		... ... ... ...`},
	{"A box, with a pillar on its left", `
		... ... ... ...
		.#. .## ### ##.
		.#. .#. .#. .#.

		.#. .#. .#. .#.
		.#. .## ### ##.
		.#. .#. .#. .#.

		.#. .#. .#. .#.
		.#. .## ### ##.
		... ... ... ...

		... ... ... ...
		.#. .## ### ##.
		... ... ... ...`},
	{"16 corners", `
		... ..# #.. ...
		... ... ... ...
		#.. ..# #.# #.#

		#.. ..# #.# #.#
		... ... .#. ...
		..# #.# #.# #..

		..# #.# #.# #..
		... ... ... ...
		... ... ..# #..

		... ... ..# #..
		... ... ... ...
		... ..# #.. ...`},
	{"47 in four rows of 12", `
		... ... ... ... ##. ... ... .## ... .#. ... ...
		.#. .## ### ##. ### ### ### ### .## ### ### ##.
		.#. .#. .#. .#. .#. .## ##. .#. .## ### ### ##.

		.#. .#. .#. .#. .#. .## ##. .#. .## .## ... ##.
		.#. .## ### ##. .## ### ### ##. .## ### ... ###
		.#. .#. .#. .#. .## ### ### ##. .## ##. ... ##.

		.#. .#. .#. .#. .## ### ### ##. .## ### ##. ##.
		.#. .## ### ##. .## ### ### ##. ### ### ### ##.
		... ... ... ... .#. .## ##. .#. .## ### .## ##.

		... ... ... ... .#. .## ##. .#. .## ### ### ##.
		.#. .## ### ##. ### ### ### ### .## ### ### ##.
		... ... ... ... ##. ... ... .## ... ... .#. ...`},
}

// parseArrangement reads one of drawnArrangements, and returns how many tiles wide it is.
func parseArrangement(picture string) (patterns []Pattern, columns int) {
	words := strings.Fields(picture)
	first, _, _ := strings.Cut(strings.TrimSpace(picture), "\n")
	columns = len(strings.Fields(first))
	for row := range slices.Chunk(words, 3*columns) {
		for x := range columns {
			p, _ := ParsePattern(row[x] + row[columns+x] + row[2*columns+x])
			patterns = append(patterns, p)
		}
	}
	return patterns, columns
}

// countedSides returns the 16 patterns in which the bits of a tile's place say, in some order of the
// sides, which are joined, or with open which are not.
func countedSides(open bool, sides ...int) []Pattern {
	patterns := make([]Pattern, 16)
	for i := range patterns {
		patterns[i] = Middle
		for bit, side := range sides {
			if (i>>bit&1 != 0) != open {
				patterns[i] |= 1 << side
			}
		}
	}
	return patterns
}

// usualArrangements lists those that a block of some size could have.
func usualArrangements(size image.Point) (list []Arrangement) {
	count := size.X * size.Y
	for _, drawn := range drawnArrangements {
		if patterns, columns := parseArrangement(drawn.picture); columns == size.X && len(patterns) == count {
			list = append(list, Arrangement{drawn.name, patterns})
		}
	}
	if count == 16 {
		list = append(list,
			Arrangement{"16 counted by joined sides, clockwise", countedSides(false, 0, 2, 4, 6)},
			Arrangement{"16 counted by joined sides, row by row", countedSides(false, 0, 6, 2, 4)},
			Arrangement{"16 counted by open sides, clockwise", countedSides(true, 0, 2, 4, 6)})
	}
	if count >= 47 && count < 47+size.X {
		list = append(list, Arrangement{"47 counted clockwise", append(Blobs(), make([]Pattern, count-47)...)})
	}
	return list
}

// Arrangements lists the ways in which a block of pictures, given row by row, may hold a terrain: the
// usual ones for its size, and one that is read from the pictures alone. The likeliest comes first.
func Arrangements(pictures []*asset.Image, size image.Point) []Arrangement {
	looks := make([]look, len(pictures))
	for i, img := range pictures {
		looks[i] = lookOf(img)
	}
	list := usualArrangements(size)
	slices.SortStableFunc(list, func(a, b Arrangement) int { return int(agreement(looks, b.Patterns) - agreement(looks, a.Patterns)) })
	read := Arrangement{"As the pictures look", readPatterns(looks)}
	if len(list) == 0 || agreement(looks, list[0].Patterns) < 0.7*agreement(looks, read.Patterns) {
		return slices.Insert(list, 0, read)
	}
	return append(list, read)
}

// look is the mean colour of a small patch at the outer end of each ninth of a picture.
type look [9][4]float64

func lookOf(img *asset.Image) (l look) {
	if img == nil {
		return l
	}
	size := img.Size()
	span := func(place, length int) (int, int) {
		rim, inset := max(length/12, 1), length*3/8
		return [3]int{0, inset, length - rim}[place+1], [3]int{rim, length - inset, length}[place+1]
	}
	for bit, at := range ninths {
		var patch image.Rectangle
		patch.Min.X, patch.Max.X = span(at.X, size.X)
		patch.Min.Y, patch.Max.Y = span(at.Y, size.Y)
		points := CellsIn(patch)
		for _, p := range points {
			c := pixel(img, p)
			for i, level := range [4]uint8{c.R, c.G, c.B, c.A} {
				l[bit][i] += float64(level) / float64(len(points))
			}
		}
	}
	return l
}

func distance(a, b [4]float64) (sum float64) {
	for i := range a {
		sum += math.Abs(a[i] - b[i])
	}
	return sum
}

// agreement is how much more the uncovered parts of tiles differ from the fullest tile than the covered ones do,
// less how far that tile's own rim differs from its middle.
func agreement(looks []look, patterns []Pattern) float64 {
	var used Pattern
	for _, p := range patterns {
		used |= p
	}
	full := max(slices.Index(patterns, used), 0)
	var sums, counts [2]float64
	uneven := 0.0
	for bit, patch := range looks[full] {
		if used.has(bit) {
			uneven += float64(distance(patch, looks[full][8]) / 8)
		}
	}
	for i, p := range patterns {
		for bit := range 8 {
			if kind := p >> bit & 1; p != 0 && used.has(bit) {
				sums[kind] += distance(looks[i][bit], looks[full][bit])
				counts[kind]++
			}
		}
	}
	return sums[0]/max(counts[0], 1) - sums[1]/max(counts[1], 1) - uneven
}

// readPatterns takes the tile whose rim is most like the middles of all for the one that is wholly covered.
// Another is covered where it looks like that one.
func readPatterns(looks []look) []Pattern {
	full := fullest(looks)
	patterns := make([]Pattern, len(looks))
	for bit := range 8 {
		distances := make([]float64, len(looks))
		for i := range looks {
			distances[i] = distance(looks[i][bit], looks[full][bit])
		}
		limit := firstGap(distances)
		for i, d := range distances {
			if d <= limit {
				patterns[i] |= 1 << bit
			}
		}
	}
	for i, l := range looks {
		if patterns[i] = patterns[i].Trimmed() | Middle; l[8][3] == 0 {
			patterns[i] = 0
		}
	}
	return patterns
}

func fullest(looks []look) (best int) {
	var middle [4]float64
	for _, l := range looks {
		for i, level := range l[8] {
			middle[i] += level / float64(len(looks))
		}
	}
	least := math.Inf(1)
	for i, l := range looks {
		sum := 0.0
		for _, patch := range l {
			sum += distance(patch, middle)
		}
		if sum < least {
			best, least = i, sum
		}
	}
	return best
}

// firstGap returns the greatest of the distances that are no more than grain: those up to the first wide step between them.
func firstGap(distances []float64) float64 {
	const grain = 24
	sorted := slices.Sorted(slices.Values(distances))
	for i, d := range sorted[1:] {
		if d > sorted[i]+grain {
			return sorted[i]
		}
	}
	return sorted[len(sorted)-1]
}
