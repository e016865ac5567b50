//go:build platforms

package exact

import (
	"strings"
)

// onlyShown matches the files of the runtime that make pixels and sound, which play never reads back.
// Of package paint, it does read colours and the size of text.
func onlyShown(file string) bool {
	if name, inPaint := strings.CutPrefix(file, "paint/"); inPaint {
		return name != "canvas.go" && name != "text.go"
	}
	return strings.HasPrefix(file, "render/") || strings.HasPrefix(file, "asset/") && file != "asset/font.go"
}
