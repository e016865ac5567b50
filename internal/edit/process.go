package edit

import (
	"os"
	"runtime"
	"syscall"
)

// isRunning reports whether this user has a process with an id.
func isRunning(id int) bool {
	if id <= 0 {
		return false
	}
	p, err := os.FindProcess(id)
	if err != nil {
		return false
	}
	defer p.Release()
	return runtime.GOOS == "windows" || p.Signal(syscall.Signal(0)) == nil
}
