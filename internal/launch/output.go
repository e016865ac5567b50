package launch

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/scene"
)

// GuardOutput refuses a path for a report, a picture or an export if that would replace a scene,
// a play-test, a project file or a file in mid-merge. Every command asks before it does its work.
func GuardOutput(path string) error { return guard(path, false) }

// GuardSceneOutput is GuardOutput for a command that writes a scene. That may replace a scene which
// can be read, and no other file.
func GuardSceneOutput(path string) error { return guard(path, true) }

// CheckSceneName refuses a name for a new scene file by which a project would not know it for one.
func CheckSceneName(name string) error {
	if !strings.EqualFold(filepath.Ext(name), ".json") && !scene.IsMMS(name) {
		return fmt.Errorf("%s must end in .json or .mms, which says the form to write", name)
	}
	return nil
}

var conflictMarks = regexp.MustCompile(`(?m)^(?:<{7}|>{7})(?:\s|$)`)

// InMidMerge reports whether a file's text has the marks of a merge conflict.
func InMidMerge(text string) bool { return conflictMarks.MatchString(text) }

func guard(path string, writesScene bool) error {
	refuse := func(why string) error { return fmt.Errorf("cannot write %s: %s; choose another name", path, why) }
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	kind := scene.OtherEntry
	info, err := os.Stat(target)
	isFile := err == nil && info.Mode().IsRegular()
	if isFile {
		kind = max(scene.KindOf(nil, path), scene.KindOf(nil, target))
	}
	if (isProjectName(path) || isProjectName(target)) && kind != scene.SceneEntry {
		return refuse("that is the name of a project file")
	}
	if !isFile || info.Size() == 0 {
		return nil
	}
	text, unread := scene.ReadText(target)
	if InMidMerge(text) {
		return refuse("it has merge conflict marks, and both sides would be lost")
	}
	if unread == nil {
		unread = scene.Readable(path, text)
	}
	switch {
	case kind == scene.PlayTestEntry:
		return refuse("it is a play-test")
	case !writesScene && (kind == scene.SceneEntry || unread == nil):
		return refuse("it is a scene")
	case writesScene && unread != nil:
		return refuse("what is there cannot be read as a scene (" + diag.From(unread, diag.Place{}).Message + ")")
	}
	return nil
}
