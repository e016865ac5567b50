//go:build !cgo

package display

import (
	"errors"

	"fyne.io/fyne/v2"
)

func newApp() (fyne.App, error) {
	return nil, errors.New("this build has no windows, since it was made without cgo")
}
