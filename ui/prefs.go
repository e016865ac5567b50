package ui

import (
	"os"
	"slices"

	"fyne.io/fyne/v2"
)

const (
	mostRecent = 10
	// projectsFolder is the key of where the last new project's folder was made.
	projectsFolder = "projects"
)

// prefs is what the editor remembers from one start to the next. Splitters keep their own sizes there too.
type prefs struct{ fyne.Preferences }

// recent returns the scene files that were opened or saved lately and are still there, latest first.
func (p prefs) recent() []string {
	return slices.DeleteFunc(slices.Clone(p.StringList("recent")), func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	})
}

func (p prefs) addRecent(path string) {
	others := slices.DeleteFunc(slices.Clone(p.StringList("recent")), func(other string) bool { return other == path })
	list := append([]string{path}, others...)
	p.SetStringList("recent", list[:min(len(list), mostRecent)])
}

func (p prefs) windowSize() fyne.Size {
	side := func(key string, usual float32) float32 {
		if length := p.Float(key); length >= 100 && length <= 16384 {
			return float32(length)
		}
		return usual
	}
	return fyne.NewSize(side("window.width", 1280), side("window.height", 720))
}

func (p prefs) setWindowSize(size fyne.Size) {
	p.SetFloat("window.width", float64(size.Width))
	p.SetFloat("window.height", float64(size.Height))
}

// A switchPref is a remembered setting that is on or off.
type switchPref struct {
	key     string
	initial bool
}

var (
	lightTheme     = switchPref{"theme.light", false}
	showGrid       = switchPref{"view.grid", true}
	snapToGrid     = switchPref{"view.snap", false}
	showOutlines   = switchPref{"view.outlines", false}
	showBottom     = switchPref{"view.bottom", true}
	showCornerGame = switchPref{"view.cornerGame", true}
)

func (p prefs) on(s switchPref) bool { return p.BoolWithFallback(s.key, s.initial) }

func (p prefs) flip(s switchPref) { p.SetBool(s.key, !p.on(s)) }

// gridSize is the side of the grid's cells, in the scene's pixels.
func (p prefs) gridSize() float64 { return max(p.FloatWithFallback("view.gridSize", 32), 1) }

func (p prefs) setGridSize(side float64) { p.SetFloat("view.gridSize", side) }
