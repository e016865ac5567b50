//go:build platforms

package platforms

import (
	"debug/macho"
	"debug/pe"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tc-hib/winres"

	"diorama/internal/bundle"
	"diorama/internal/player/playertest"
)

// runner makes the command that runs a platform's program on this computer.
type runner func(program string, args ...string) *exec.Cmd

type desktop struct {
	*playertest.Desktop
	command func() *exec.Cmd
}

func (d desktop) key(name string, down bool) {
	d.Do(map[bool]string{true: "keydown", false: "keyup"}[down], name)
}

func (d desktop) picture() image.Image { return d.Picture() }
func (d desktop) log() *playertest.Log { return &d.Log }

func (d desktop) restart() {
	time.Sleep(3 * time.Second) // stored variables reach the disk within a second of play
	d.Kill()
	d.Start(d.command(), "Fox Trot")
}

func playOnDesktop(t *testing.T, platform string, run runner) {
	p := foxTrot(t)
	program := p.program(t, platform)
	d := desktop{playertest.NewDesktop(t, image.Pt(1280, 800)), func() *exec.Cmd { return run(program) }}
	d.Start(d.command(), "Fox Trot")
	playFoxTrot(t, p, d, platform)
}

func hashOn(platform string, run runner) func(*testing.T) {
	return func(t *testing.T) {
		mustHashAlike(t, func(t *testing.T, p project, args []string) string {
			cmd := run(p.program(t, platform), args...)
			cmd.Dir = string(p)
			return output(t, cmd)
		})
	}
}

func TestLinux(t *testing.T) {
	t.Run("play", func(t *testing.T) { playOnDesktop(t, "linux", exec.Command) })
	t.Run("hashes", hashOn("linux", exec.Command))
	t.Run("hashes without FMA", hashOn("linux", func(program string, args ...string) *exec.Cmd {
		cmd := exec.Command(program, args...)
		cmd.Env = append(os.Environ(), "GODEBUG=cpu.fma=off")
		return cmd
	}))
}

func TestArm64UnderQemu(t *testing.T) {
	qemu := func(program string, args ...string) *exec.Cmd {
		return exec.Command("qemu-aarch64", append([]string{"-L", "/usr/aarch64-linux-gnu", program}, args...)...)
	}
	t.Run("picture", func(t *testing.T) {
		p, name := foxTrot(t), filepath.Join(t.TempDir(), "title.png")
		output(t, qemu(p.program(t, "linux-arm64"), "--headless", "--ticks", "1", "--screenshot", name))
		file, err := os.Open(name)
		must(t, err)
		defer file.Close()
		picture, err := png.Decode(file)
		must(t, err)
		p.mustLookAsOnTheCPU(t, keep(t, "arm64-title", picture))
	})
	t.Run("hashes", hashOn("linux-arm64", qemu))
}

// processPrng is all that Go needs of bcryptprimitives.dll, which Wine lacks before version 8.15.
const processPrng = `#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }`

// newWine makes a Windows of the test's own.
func newWine(t *testing.T) runner {
	prefix := t.TempDir()
	inPrefix := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(name, args...)
		cmd.Env = append(os.Environ(), "WINEPREFIX="+prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "DISPLAY=")
		cmd.WaitDelay = time.Minute
		return cmd
	}
	stop := func() { _ = inPrefix("wineserver", "-k").Run() } // it may not be running
	t.Cleanup(stop)
	must(t, inPrefix("wine", "wineboot", "--init").Run())
	must(t, inPrefix("wineserver", "-w").Run())
	dll := filepath.Join(prefix, "drive_c/windows/system32/bcryptprimitives.dll")
	if _, err := os.Stat(dll); err != nil {
		compile := exec.Command("x86_64-w64-mingw32-gcc", "-shared", "-o", dll, "-x", "c", "-", "-ladvapi32")
		compile.Stdin = strings.NewReader(processPrng)
		output(t, compile)
	}
	return func(program string, args ...string) *exec.Cmd {
		return inPrefix("wine", append([]string{program}, args...)...)
	}
}

func TestWindowsUnderWine(t *testing.T) {
	t.Run("icon and no console", func(t *testing.T) {
		file, err := os.Open(foxTrot(t).program(t, "windows"))
		must(t, err)
		defer file.Close()
		program, err := pe.NewFile(file)
		must(t, err)
		resources, err := winres.LoadFromEXE(file)
		must(t, err)
		_, err = resources.GetIcon(winres.ID(1))
		must(t, err)
		if kind := program.OptionalHeader.(*pe.OptionalHeader64).Subsystem; kind != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
			t.Errorf("its subsystem is %d", kind)
		}
	})
	wine := newWine(t)
	t.Run("play", func(t *testing.T) { playOnDesktop(t, "windows", wine) })
	t.Run("hashes", hashOn("windows", wine))
}

// No Mac program can be run here, so this only reads the app.
func TestTheMacAppHoldsBothProcessorsAndItsGame(t *testing.T) {
	contents := filepath.Join(foxTrot(t).export(t, "macos"), "Fox Trot.app", "Contents")
	program, err := macho.OpenFat(filepath.Join(contents, "MacOS", "game"))
	must(t, err)
	defer program.Close()
	if both := program.Arches; len(both) != 2 || both[0].Cpu != macho.CpuAmd64 || both[1].Cpu != macho.CpuArm64 {
		t.Errorf("it is for %v", both)
	}
	_, err = os.Stat(filepath.Join(contents, "Resources", bundle.ArchiveName))
	must(t, err)
}

func TestAPlayerHoldsNoManualOrExampleAndSaysThatItHasNoGame(t *testing.T) {
	name := filepath.Join(build, "players", "linux-amd64")
	program, err := os.ReadFile(name)
	must(t, err)
	for _, text := range []string{"Fox Trot", "# Shipping a game", "fyne.io/", "diorama/internal/edit"} {
		if strings.Contains(string(program), text) {
			t.Errorf("the player holds %q", text)
		}
	}
	if said, err := exec.Command(name).CombinedOutput(); err == nil || !strings.Contains(string(said), "lost its game") {
		t.Errorf("alone it says %q", said)
	}
}
