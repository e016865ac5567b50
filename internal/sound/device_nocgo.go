//go:build !cgo

package sound

import (
	"errors"
	"io"
)

func connect(io.Reader) (disconnect func(), err error) {
	return nil, errors.New("this build was made without cgo, and so has no sound")
}
