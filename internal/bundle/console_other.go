//go:build !windows

package bundle

func attachConsole() {}
