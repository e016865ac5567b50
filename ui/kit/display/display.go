// Package display connects to the desktop. It is the only package that needs cgo for windows, so that
// all the others build and test without it.
package display

import (
	"errors"
	"os"
	"runtime"

	"fyne.io/fyne/v2"
)

// Open returns the app in which windows open, or says why there can be none.
// It must be called on the main goroutine.
func Open() (fyne.App, error) {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return nil, errors.New("there is no display to open a window on")
	}
	return newApp()
}
