//go:build unix && !cgo

package realwindow

const hasWindows = false
