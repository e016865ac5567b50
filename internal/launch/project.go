package launch

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/internal/safefile"
	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
)

// Find returns the scene that a SCENE argument means: for a project's folder or its project file
// the start scene, and else the name itself. It first completes any save that a crash cut short there.
func Find(name string) (string, error) {
	if strings.HasPrefix(name, ExamplePrefix) {
		return name, nil
	}
	folder, isProject, err := Folder(name)
	if err != nil || !isProject {
		return name, err
	}
	if HasProjectFile(folder) {
		project, _, err := scene.OpenProject(nil, folder)
		if err != nil {
			return "", err
		}
		if project.Start != "" {
			return filepath.Join(folder, project.Start), nil
		}
	}
	starts, sure := likelyStarts(folder)
	if sure {
		return filepath.Join(folder, starts[0]), nil
	}
	d := diag.Errorf(diag.Place{File: name}, "there is no scene in this folder")
	if len(starts) > 0 {
		d.Message = "nothing says which scene this folder starts with"
		d.Hint = "name one, such as " + filepath.Join(folder, starts[0]) + `, or give it as "start" in ` + record.ProjectFile
	}
	return "", d
}

// Folder returns the folder that a name on disk is or is in, and whether the name means that whole
// folder, as a project file does too. It first completes any save that a crash cut short there.
func Folder(name string) (folder string, whole bool, err error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return name, true, safefile.Recover(name)
	}
	folder = filepath.Dir(name)
	err = safefile.Recover(folder)
	return folder, isProjectName(name) && HasProjectFile(folder), err
}

func isProjectName(name string) bool {
	return strings.EqualFold(filepath.Base(name), record.ProjectFile)
}

// HasProjectFile reports whether a folder on disk has a project file of its own.
func HasProjectFile(folder string) bool {
	root, found := scene.Root(nil, filepath.Join(folder, record.ProjectFile))
	return found && root == filepath.Clean(folder)
}

// ProjectFor returns a project with a fresh id for a folder that has no project file. It writes nothing.
// It takes the likeliest scene as the start, and names the game after that or else after the folder.
func ProjectFor(folder string) *record.Project {
	project := &record.Project{ID: uuid.NewString()}
	if whole, err := filepath.Abs(folder); err == nil {
		project.Name = filepath.Base(whole)
	}
	if starts, _ := likelyStarts(folder); len(starts) > 0 {
		project.Start = starts[0]
		if first, err := OpenFS(os.DirFS(folder), project.Start); err == nil {
			project.Name = cmp.Or(first.Scene.Name, project.Name)
		}
	}
	return project
}

var (
	// sceneName finds the last part of a path to a scene, and includeList the paths that a scene includes.
	sceneName   = regexp.MustCompile(`(?i)[^"'/\\\n` + "`" + `]+\.(?:json|mms)\b`)
	includeList = regexp.MustCompile(`(?i)\binclude\b"?\s*[:=]?\s*(?:\[[^\]]*\]|"[^"]*")`)
	startNames  = []string{"title", "start", "main", "menu", "index"}
)

// likelyStarts returns a folder's scenes, those first that a game would most likely start with: no other
// scene includes it, none leads to it, it has a name such as "title", and it lies near the top.
// Sure says that by the first two of these, one scene stands alone.
func likelyStarts(folder string) (scenes []string, sure bool) {
	files := os.DirFS(folder)
	all, _ := scene.List(files) // what cannot be read cannot be started
	against := countsAgainst(files, all.Scenes)
	unlikely := func(name string) int { return against[strings.ToLower(path.Base(name))] }
	byName := func(name string) uint {
		stem, _, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
		return uint(slices.Index(startNames, stem))
	}
	scenes = all.Scenes
	slices.SortStableFunc(scenes, func(a, b string) int {
		return cmp.Or(unlikely(a)-unlikely(b), cmp.Compare(byName(a), byName(b)), strings.Count(a, "/")-strings.Count(b, "/"))
	})
	return scenes, len(scenes) == 1 || len(scenes) > 1 && unlikely(scenes[0]) < unlikely(scenes[1])
}

// countsAgainst gives, by a scene's file name in small letters, 2 if another includes it and 1 if another only names it.
func countsAgainst(files fs.FS, scenes []string) map[string]int {
	against := map[string]int{}
	for _, name := range scenes {
		data, _ := fs.ReadFile(files, name)
		text, _ := asset.DecodeText(data)
		for i, part := range []string{text, strings.Join(includeList.FindAllString(text, -1), "\n")} {
			for _, other := range sceneName.FindAllString(part, -1) {
				if other = strings.ToLower(other); other != strings.ToLower(path.Base(name)) {
					against[other] = max(against[other], i+1)
				}
			}
		}
	}
	return against
}
