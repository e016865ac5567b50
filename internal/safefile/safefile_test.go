package safefile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

const victimVariable = "SAFEFILE_SAVE_FOREVER"

func contents(letter byte) []byte { return bytes.Repeat([]byte{letter}, 64<<10) }

func TestMain(m *testing.M) {
	if path := os.Getenv(victimVariable); path != "" {
		fmt.Println("saving")
		for i := 0; Write(path, contents("ab"[i%2])) == nil; i++ {
		}
		os.Exit(1)
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "level.scene.json")
	must(t, os.WriteFile(path, contents('a'), 0o600))
	return path
}

func TestKillsDuringSavesLeaveAWholeFile(t *testing.T) {
	path := oldFile(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		victim := exec.Command(os.Args[0])
		victim.Env = append(os.Environ(), victimVariable+"="+path)
		out, err := victim.StdoutPipe()
		must(t, err)
		must(t, victim.Start())
		_, err = bufio.NewReader(out).ReadString('\n')
		time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
		must(t, errors.Join(err, victim.Process.Kill()))
		_ = victim.Wait()
		if got, _ := os.ReadFile(path); !bytes.Equal(got, contents('a')) && !bytes.Equal(got, contents('b')) {
			t.Fatalf("the file has %d bytes, and is neither the old nor the new", len(got))
		}
	}
}

func TestFailurePartwayLeavesTheOldFile(t *testing.T) {
	path := oldFile(t)
	err := Stream(path, 0o666, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return errors.New("no space left")
	})
	if want := "cannot write " + path + ": no space left"; fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
	got, _ := os.ReadFile(path)
	if left, _ := os.ReadDir(filepath.Dir(path)); !bytes.Equal(got, contents('a')) || len(left) != 1 {
		t.Errorf("the folder holds %v, and the file %d bytes", left, len(got))
	}
}

func TestModeAndSymlinkAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	path := oldFile(t)
	link := filepath.Join(filepath.Dir(path), "link.json")
	must(t, os.Symlink(filepath.Base(path), link))
	must(t, Write(link, []byte("new")))
	got, _ := os.ReadFile(path)
	info, _ := os.Stat(path)
	if _, err := os.Readlink(link); err != nil || string(got) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("link: %v; contents %.10q; mode %v", err, got, info.Mode())
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	path := oldFile(t)
	must(t, os.Chmod(path, 0o400))
	dir := filepath.Dir(path)
	for target, want := range map[string]string{
		path: "read-only", dir: "it is a folder", filepath.Join(dir, "gone", "a.json"): "folder does not exist",
	} {
		if err := Write(target, nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", target, err, want)
		}
	}
}
