package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"diorama/assets/starter"
	"diorama/internal/safefile"
	"diorama/runtime/asset"
	"diorama/runtime/value"
)

var subfolders = map[Kind]string{Image: "art", Sheet: "art", Sound: "sounds", Font: "fonts", Dialogue: "dialogue"}

// Bring makes an image, sprite sheet, sound, font or dialogue on disk part of the project in a folder, and returns its path
// from there. One that is not in the folder yet is copied there, with a sheet's picture. No file is ever overwritten: a
// name that something else has gets a number. A file that cannot be used is refused.
func Bring(folder, source string) (File, error) {
	source, err := filepath.Abs(source)
	if err != nil {
		return File{}, err
	}
	from, name := filepath.Dir(source), filepath.Base(source)
	file, library := File{name, KindOf(os.DirFS(from), name)}, asset.Disk(from)
	if err := Try(library, file); err != nil {
		return File{}, err
	}
	if top, err := filepath.Abs(folder); err == nil {
		if inside, err := filepath.Rel(top, source); err == nil && filepath.IsLocal(inside) {
			return File{filepath.ToSlash(inside), file.Kind}, nil
		}
	}
	return bring(folder, file, library, func(name string) ([]byte, error) {
		if !filepath.IsAbs(name) {
			name = filepath.Join(from, name)
		}
		return os.ReadFile(name)
	})
}

// BringStarter is Bring for one of starter.Files.
func BringStarter(folder, name string) (File, error) {
	files := starter.Files()
	return bring(folder, File{name, KindOf(files, name)}, asset.New(files, ""), func(name string) ([]byte, error) { return fs.ReadFile(files, name) })
}

// Create writes a new text file into the project in a folder. If its name is taken, it gets a number.
func Create(folder string, file File, text string) (File, error) {
	return bring(folder, file, nil, func(string) ([]byte, error) { return []byte(text), nil })
}

// Try reads a file as what it is, and returns why a scene could not use it.
func Try(library *asset.Library, file File) (err error) {
	switch file.Kind {
	case Image:
		_, err = library.Image(file.Path)
	case Sheet:
		_, err = library.Sheet(file.Path)
	case Sound:
		_, err = library.Sound(file.Path)
	case Font:
		_, err = library.Font(file.Path)
	case Dialogue: // one with a fault is mended in the editor
	default:
		err = fmt.Errorf("%q is not an image, a sprite sheet, a sound or a font", file.Path)
	}
	return err
}

func bring(folder string, file File, library *asset.Library, read func(name string) ([]byte, error)) (File, error) {
	data, err := read(file.Path)
	if err == nil && file.Kind == Sheet {
		data, err = bringPictures(folder, file.Path, data, library, read)
	}
	if err != nil {
		return File{}, err
	}
	file.Path, err = store(folder, path.Join(subfolders[file.Kind], file.Path), data)
	return file, err
}

// bringPictures copies a sheet's pictures, and returns the sheet's text, mended to name the copies.
func bringPictures(folder, name string, text []byte, library *asset.Library, read func(string) ([]byte, error)) ([]byte, error) {
	sheet, err := library.Sheet(name)
	if err != nil {
		return nil, err
	}
	decoded, _ := asset.DecodeText(text) // the library has read it
	was, unparsed := value.Parse(decoded)
	mended, pages := was, slices.Clone(was.Get("textures").Items())
	for i, source := range sheet.ImagePaths {
		picture, err := read(source)
		if err != nil {
			return nil, err
		}
		copied, err := store(folder, path.Join(subfolders[Sheet], path.Base(source)), picture)
		if err != nil {
			return nil, err
		}
		if name := value.Str(path.Base(copied)); i < len(pages) {
			pages[i] = pages[i].With("image", name)
			mended = mended.With("textures", value.List(slices.Clone(pages)...))
		} else {
			mended = mended.WithAt([]string{"meta", "image"}, name)
		}
	}
	if unparsed == nil && !mended.Equal(was) {
		text = mended.Pretty()
	}
	return text, nil
}

// store writes data under a name, or under the first numbered one that is free or holds the same.
func store(folder, name string, data []byte) (string, error) {
	ending := path.Ext(name)
	stem := strings.TrimSuffix(name, ending)
	for number := 2; ; number++ {
		full := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(full), 0o755); err != nil {
			return "", err
		}
		info, err := os.Lstat(full)
		if errors.Is(err, fs.ErrNotExist) {
			return name, safefile.Write(full, data)
		} else if err != nil {
			return "", err
		}
		if info.Mode().IsRegular() && info.Size() == int64(len(data)) {
			if there, err := os.ReadFile(full); err == nil && bytes.Equal(there, data) {
				return name, nil
			}
		}
		name = fmt.Sprint(stem, "-", number, ending)
	}
}
