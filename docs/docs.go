// Package docs holds the manual, so that the window can show it.
package docs

import "embed"

// Files holds the manual's pages. Their pictures are left out, to keep the program small.
//
//go:embed *.md
var Files embed.FS
