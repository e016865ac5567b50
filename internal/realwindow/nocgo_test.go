//go:build !cgo

package realwindow

const hasWindows = false
