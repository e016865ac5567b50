//go:build cgo && !linux

package sound

func quietDriver() {}
