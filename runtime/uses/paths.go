package uses

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/world"
)

// Move returns the Walk for what goes from one folder on disk to another, so that each of its paths still means the same file.
func Move(registry *world.Registry, from, to string) Walk {
	return Rebase(registry, absolute(from), absolute(to), func(name string) bool {
		info, err := os.Stat(filepath.FromSlash(name))
		return err == nil && !info.IsDir()
	})
}

func absolute(folder string) string {
	if whole, err := filepath.Abs(folder); err == nil {
		folder = whole
	}
	return filepath.ToSlash(folder)
}

// Rebase is Move for two folders that are given with slashes from one place. Text that has no type
// counts as a path if it names a file that exists, which is asked from that place too.
func Rebase(registry *world.Registry, from, to string, exists func(name string) bool) Walk {
	m := mover{from: from, to: to, exists: exists}
	return Walk{Registry: registry, Reads: hasLiteral, Change: m.change}
}

// mover rewrites the paths in a file, of which either may move.
type mover struct {
	from, to string        // the folder that paths start from, before and after
	moved    record.Rename // the file or folder that moves, if one does
	root     string        // where on disk the others start from, if that is known
	exists   func(string) bool
}

func (p mover) change(m record.Mention) string {
	if m.Kind != record.RenameFile || m.Form >= record.Doubtful || m.Type == field.TypeFont && asset.BuiltinFont(m.Text) != nil {
		return m.Text
	}
	name := strings.ReplaceAll(m.Text, `\`, "/")
	if IsAbsolute(name) {
		if inside, ok := strings.CutPrefix(path.Clean(name), p.root+"/"); ok && p.root != "" && Moved(p.moved, inside) != inside {
			return p.root + "/" + Moved(p.moved, inside)
		}
		return m.Text
	}
	before := path.Join(p.from, name)
	after := Moved(p.moved, before)
	if path.Join(p.to, name) == after || m.Form == record.Guessed && before != p.moved.From && p.exists != nil && !p.exists(before) {
		return m.Text
	}
	return Relative(p.to, after)
}

// Relative returns the path that leads from a folder to a file, or the file's own if none does. All have slashes.
func Relative(folder, file string) string {
	if relative, err := filepath.Rel(filepath.FromSlash(folder), filepath.FromSlash(file)); err == nil {
		return filepath.ToSlash(relative)
	}
	return file
}

// mayBreak reports whether a path that cannot be rewritten may no longer lead to its file.
func (p mover) mayBreak(m record.Mention) bool {
	if m.Kind != record.RenameFile || m.Form != record.Built || IsAbsolute(m.Text) {
		return false
	}
	before := path.Join(p.from, m.Text)
	steps, moved := strings.Split(before, "/"), strings.Split(p.moved.From, "/")
	reaches := len(steps) >= len(moved) && fits(strings.Join(steps[:len(moved)], "/"), p.moved.From)
	if reaches && Moved(p.moved, before) == before {
		return true
	}
	return path.Join(p.to, m.Text) != Moved(p.moved, before)
}

// Moved returns where a file is after a Rename, which may be of a folder above it. Paths are from the root.
func Moved(r record.Rename, name string) string {
	if rest, ok := strings.CutPrefix(name, r.From); ok && r.Kind == record.RenameFile && (rest == "" || rest[0] == '/') {
		return r.To + rest
	}
	return name
}

// IsAbsolute reports whether a path with slashes is absolute on any system.
func IsAbsolute(name string) bool {
	return path.IsAbs(name) || len(name) > 2 && name[1] == ':' && name[2] == '/'
}
