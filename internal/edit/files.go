package edit

import (
	"io/fs"
	"os"
)

// Files returns the project's files without making a folder for them, as Folder would. For an example
// that has none yet the folder is "", and for such a new scene the files are nil too.
func (e *Editor) Files() (files fs.FS, folder string) {
	if e.homeless {
		return e.file.FS, ""
	}
	folder, err := e.Folder()
	if err != nil {
		return nil, ""
	}
	return os.DirFS(folder), folder
}
