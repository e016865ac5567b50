//go:build !windows && !js

package player

func messageBox(string) {}
