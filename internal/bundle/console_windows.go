package bundle

import (
	"os"

	"golang.org/x/sys/windows"
)

// attachConsole lets a game, which has no console of its own, print to the one that started it.
func attachConsole() {
	const parent = uintptr(^uint32(0))
	hasOut, hasErr := windows.Stdout != 0, windows.Stderr != 0
	if hasOut && hasErr {
		return
	}
	if attached, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(parent); attached == 0 {
		return
	}
	console, err := os.OpenFile("CONOUT$", os.O_WRONLY, 0)
	if err == nil && !hasOut {
		os.Stdout = console
	}
	if err == nil && !hasErr {
		os.Stderr = console
	}
}
