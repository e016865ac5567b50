//go:build !linux

package sound

func quietDriver() {}
