package playertest

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// Until waits for a condition, for as long as a busy machine or an emulator may need.
func Until(t testing.TB, what func() string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %.2000s", what())
		}
	}
}

// Log collects what a game prints, from any goroutine.
type Log struct {
	mu   sync.Mutex
	text []byte
	read int
}

func (l *Log) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text = append(l.text, text...)
	return len(text), nil
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(l.text)
}

// Next waits for a pattern to be printed after the last one that it found, and returns the match and its groups.
func (l *Log) Next(t testing.TB, pattern string) (found []string) {
	t.Helper()
	wanted := regexp.MustCompile(pattern)
	Until(t, func() string { return pattern + " in:\n" + l.String() }, func() bool {
		unread := l.String()[l.read:]
		if found = wanted.FindStringSubmatch(unread); found != nil {
			l.read += wanted.FindStringIndex(unread)[1]
		}
		return found != nil
	})
	return found
}

// Desktop is a virtual screen with a home folder, on which one game runs at a time.
type Desktop struct {
	Home string
	Log  Log

	t      testing.TB
	env    []string
	game   *exec.Cmd
	window string
}

// NewDesktop skips the test on a machine that has no Xvfb or xdotool.
func NewDesktop(t testing.TB, size image.Point) *Desktop {
	if _, err := exec.LookPath("xdotool"); err != nil {
		t.Skip(err)
	}
	display, stop, err := Screen(size)
	if err != nil {
		t.Skip(err)
	}
	d := &Desktop{Home: t.TempDir(), t: t}
	d.env = []string{"DISPLAY=" + display, "HOME=" + d.Home, "XDG_DATA_HOME=" + d.Home}
	t.Cleanup(func() {
		d.Kill()
		stop()
	})
	return d
}

// Start starts a game, waits for its window, and puts that at the top left with the focus.
func (d *Desktop) Start(game *exec.Cmd, title string) {
	d.t.Helper()
	game.Env, game.Stderr, game.WaitDelay = append(game.Environ(), d.env...), &d.Log, time.Second
	if err := game.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.game = game
	Until(d.t, func() string { return "the window, after:\n" + d.Log.String() }, func() bool {
		found, _ := d.command("xdotool", "search", "--onlyvisible", "--name", "^"+regexp.QuoteMeta(title)+"$").Output()
		d.window, _, _ = strings.Cut(string(found), "\n")
		return d.window != ""
	})
	d.Do("windowmove", d.window, "0", "0", "windowfocus", d.window)
}

// Kill ends the game with no chance to tidy up.
func (d *Desktop) Kill() {
	if d.game != nil {
		_ = d.game.Process.Kill() // it may have ended by itself
		_ = d.game.Wait()
		d.game = nil
	}
}

func (d *Desktop) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), d.env...)
	return cmd
}

// Do runs xdotool.
func (d *Desktop) Do(args ...string) {
	d.t.Helper()
	if said, err := d.command("xdotool", args...).CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %v: %v: %s", args, err, said)
	}
}

// Picture returns what the game's window shows.
func (d *Desktop) Picture() image.Image {
	d.t.Helper()
	data, err := d.command("import", "-window", d.window, "png24:-").Output()
	if err != nil {
		d.t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		d.t.Fatal(err)
	}
	return picture
}
