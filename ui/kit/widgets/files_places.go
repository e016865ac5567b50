package widgets

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// places returns the folders beside a file dialog's list, each with its path as its Tip: the one that the
// dialog started in, the user's usual ones, and on Windows the drives.
func places(start string) []Line {
	var lines []Line
	add := func(title, icon, path string) {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() && !slices.ContainsFunc(lines, func(l Line) bool { return l.Tip == path }) {
			lines = append(lines, Line{Text: title, Icon: icon, Tip: path})
		}
	}
	if home, err := os.UserHomeDir(); err == nil {
		add("Home", "home", home)
		for _, name := range []string{"Desktop", "Documents", "Downloads", "Pictures", "Music"} {
			add(name, "folder", filepath.Join(home, name))
		}
	}
	if runtime.GOOS == "windows" {
		for drive := 'C'; drive <= 'Z'; drive++ {
			add(string(drive)+":", "save", string(drive)+`:\`)
		}
	} else {
		add("Computer", "save", "/")
	}
	add(filepath.Base(start), "folder", start)
	return lines
}
