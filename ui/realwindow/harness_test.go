//go:build unix

package realwindow

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience is how long a test waits for something before it fails. Only a failure takes that long.
var patience = flag.Duration("patience", time.Minute, "how long to wait for the window")

// window is a running editor. Every method waits until the editor has dealt with its input.
type window struct {
	t       testing.TB
	dir     string // an empty folder in which the editor runs
	env     []string
	scale   int
	display string // the number of its X server

	editor  *exec.Cmd
	ask     io.Writer
	answers chan screen
	log     string // the file that takes the editor's standard error
}

// newDesktop starts an X server of the test's own, with empty folders for settings and work.
// The window will be 1280 by 720.
func newDesktop(t *testing.T) *window {
	t.Helper()
	return newScreen(t, image.Pt(1280, 720), 1)
}

// newScreen is newDesktop with a size, and how many pixels the editor draws for each unit of it.
func newScreen(t testing.TB, size image.Point, scale int) *window {
	t.Helper()
	if testing.Short() {
		t.Skip("real-window tests are not short")
	}
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("real-window tests need %s", tool)
		}
	}
	if !hasWindows {
		t.Skip("real-window tests need cgo")
	}
	home := t.TempDir()
	w := &window{t: t, scale: scale, dir: filepath.Join(home, "work"), log: filepath.Join(home, "stderr")}
	w.must(os.Mkdir(w.dir, 0o777))
	w.display = w.startServer(size.Mul(scale))
	w.write("../silent.conf", "pcm.!default { type null }") // or the Console would warn of no sound device
	w.env = append(os.Environ(), "DISPLAY=:"+w.display, "ALSA_CONFIG_PATH="+home+"/silent.conf", fmt.Sprint("FYNE_SCALE=", scale), "FYNE_DISABLE_DPI_DETECTION=1", "HOME="+home,
		"XDG_CONFIG_HOME="+home+"/config", "XDG_DATA_HOME="+home+"/data", "XDG_STATE_HOME="+home+"/state", "XDG_CACHE_HOME="+home+"/cache",
		"DIORAMA_PLAYERS=") // with players, an export would offer another platform first
	t.Cleanup(w.kill)
	return w
}

// start opens the editor on a scene, or on its start screen for "".
func start(t *testing.T, scene string) *window {
	t.Helper()
	w := newDesktop(t)
	w.launch(scene)
	return w
}

func (w *window) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// startServer returns the number of a new display, which Xvfb picks and prints once it is ready.
func (w *window) startServer(size image.Point) string {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y), "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", filepath.Dir(w.log), "-r")
	out, err := server.StdoutPipe()
	w.must(err)
	w.must(server.Start())
	w.t.Cleanup(func() {
		server.Process.Signal(os.Interrupt)
		server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	w.must(err)
	return strings.TrimSpace(number)
}

// launch starts the editor. After kill it may be called again, and finds the same settings and files.
func (w *window) launch(scene string) {
	w.t.Helper()
	self, err := os.Executable()
	w.must(err)
	log, err := os.Create(w.log)
	w.must(err)
	defer log.Close()
	w.editor = exec.Command(self, scene)
	w.editor.Dir, w.editor.Env, w.editor.Stderr = w.dir, append(w.env, childVariable+"=1"), log
	w.ask, err = w.editor.StdinPipe()
	w.must(err)
	out, err := w.editor.StdoutPipe()
	w.must(err)
	w.must(w.editor.Start())

	answers := make(chan screen, 1)
	w.answers = answers
	go func() {
		defer close(answers)
		for decoder := json.NewDecoder(out); ; {
			var s screen
			if decoder.Decode(&s) != nil {
				return
			}
			answers <- s
		}
	}()
	w.until("the window", func(s screen) bool { return s.Title != "" && !s.has("Opening*") })
	w.run("search", "--sync", "--onlyvisible", "--name", ".", "windowmove", "0", "0", "windowfocus", "--sync", "mousemove", "900", "12")
	w.screen()
}

// kill ends the editor as a crash would, and fails the test if Fyne has logged an error.
func (w *window) kill() {
	if w.editor != nil {
		w.editor.Process.Kill()
		w.editor.Wait()
		w.editor = nil
	}
	if log, _ := os.ReadFile(w.log); bytes.Contains(log, []byte("Fyne error")) {
		w.t.Errorf("Fyne complained:\n%s", log)
	}
}

// waitForExit waits until the editor has ended by itself.
func (w *window) waitForExit() {
	w.t.Helper()
	select {
	case <-w.answers:
		w.must(w.editor.Wait())
		w.editor = nil
	case <-time.After(*patience):
		w.fail("the editor did not end")
	}
}

// run sends input without waiting for the editor, and returns what xdotool prints.
func (w *window) run(args ...string) string {
	w.t.Helper()
	command := exec.Command("xdotool", args...)
	command.Env = w.env
	out, err := command.CombinedOutput()
	if err != nil {
		w.fail("xdotool %v: %v: %s", args, err, out)
	}
	return string(out)
}

// screen returns what the editor shows after all input so far.
func (w *window) screen() screen {
	w.t.Helper()
	fmt.Fprintln(w.ask)
	select {
	case s, alive := <-w.answers:
		if !alive {
			w.fail("the editor has ended")
		}
		return s
	case <-time.After(*patience):
		w.fail("the editor does not answer")
		return screen{}
	}
}

// until waits for the screen to show something, and returns that screen.
func (w *window) until(what string, shown func(screen) bool) screen {
	w.t.Helper()
	for deadline := time.Now().Add(*patience); ; {
		s := w.screen()
		if shown(s) {
			return s
		}
		if time.Now().After(deadline) {
			w.fail("waited in vain for %s; the window %q shows %q", what, s.Title, s.texts())
		}
	}
}

func (w *window) fail(format string, args ...any) {
	w.t.Helper()
	w.shot(w.t.Name() + "-failed")
	log, _ := os.ReadFile(w.log)
	w.t.Fatalf("%s\n%s", fmt.Sprintf(format, args...), log)
}

// write puts a file in the editor's folder, and read returns one from it.
func (w *window) write(name, text string) {
	w.t.Helper()
	w.must(os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o666))
}

func (w *window) read(name string) string {
	w.t.Helper()
	text, err := os.ReadFile(filepath.Join(w.dir, name))
	w.must(err)
	return string(text)
}
