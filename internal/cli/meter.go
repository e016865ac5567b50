package cli

import (
	"fmt"
	"io"
	"os"
	"time"
)

// meter shows how long work is going: on a terminal in one line that changes, and elsewhere in a line now and then.
type meter struct {
	out        io.Writer
	isTerminal bool
	last       time.Time
	width      int
}

func newMeter(out io.Writer) *meter {
	m := &meter{out: out, last: time.Now()}
	if file, isFile := out.(*os.File); isFile {
		info, err := file.Stat()
		m.isTerminal = err == nil && info.Mode()&os.ModeCharDevice != 0
	}
	return m
}

func (m *meter) show(text func() string) {
	switch waited := time.Since(m.last); {
	case m.isTerminal && waited > 200*time.Millisecond:
		m.width, _ = fmt.Fprintf(m.out, "\r%-*s", m.width-1, text())
	case waited > 2*time.Second:
		fmt.Fprintln(m.out, text())
	default:
		return
	}
	m.last = time.Now()
}

func (m *meter) clear() {
	if m.width > 0 {
		fmt.Fprintf(m.out, "\r%*s\r", m.width-1, "")
	}
}

// keepShowing is show from a goroutine of its own, for work that cannot call it. Stop clears the line.
func (m *meter) keepShowing(text func() string) (stop func()) {
	ticker, quit, done := time.NewTicker(250*time.Millisecond), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for {
			select {
			case <-ticker.C:
				m.show(text)
			case <-quit:
				m.clear()
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		close(quit)
		<-done
	}
}
