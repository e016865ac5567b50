// Package assets holds the files that are built into the program.
package assets

import _ "embed"

// Icons is the editor's icon family: an SVG sheet with one symbol a line, each on a 16 by 16 grid.
//
//go:embed icons.svg
var Icons string

// AppIcon is the program's icon, as SVG.
//
//go:embed icon.svg
var AppIcon []byte

// EditorFont is the editor's text face, Inter, under the licence in fonts/Inter-LICENSE.txt. It is cut
// down to Latin, Greek, Cyrillic, symbols and kerning, since Fyne reads all layout tables for each text.
//
//go:embed fonts/Inter-Regular.otf
var EditorFont []byte

// EditorFontBold is the heavier weight of EditorFont.
//
//go:embed fonts/Inter-SemiBold.otf
var EditorFontBold []byte
