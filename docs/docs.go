// Package docs holds the manual, so that the window can show it.
package docs

import "embed"

// Files holds the manual's pages and their pictures.
//
//go:embed *.md images/*.png
var Files embed.FS
