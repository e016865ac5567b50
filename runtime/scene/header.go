package scene

import (
	"cmp"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/mms"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// withFormHint explains an error at the very start of a file that is in the other form than its name says.
func withFormHint(d diag.Diagnostic, src *source) diag.Diagnostic {
	text := strings.TrimSpace(src.text)
	switch {
	case IsMMS(src.name) && strings.HasPrefix(text, "{"):
		d.Hint = "this looks like JSON; name the file .scene.json"
	case strings.HasPrefix(text, "<?xml") || strings.HasPrefix(text, "<map"):
		d.Hint = "it looks like a Tiled map; import it, or use diorama convert"
	case strings.HasPrefix(text, "version https://git-lfs"):
		d.Hint = "this is a Git LFS pointer; fetch the file itself with git lfs pull"
	case !IsMMS(src.name) && (strings.HasPrefix(text, "T.") || strings.HasPrefix(text, "T {")):
		d.Hint = "this looks like MMS; name the file .mms"
	}
	return d
}

// lookalikes are JSON files that people take for scenes, each known by a key that no scene has.
var lookalikes = []struct{ key, hint string }{
	{"tilesets", "it looks like a Tiled map; import it, or use diorama convert"},
	{"defs", "it looks like an LDtk project; import it, or use diorama convert"},
	{"frames", "it looks like a sprite sheet; use it as a sprite's image"},
	{"id", "it looks like a project component; import it in the Component Studio"},
}

// checkHeader refuses JSON that is no scene, or is one that only a newer program could read.
func checkHeader(doc value.Value) error {
	at := diag.Place{Offset: doc.Pos()}
	if doc.Kind() != value.KindRecord {
		return diag.Errorf(at, "this is not a scene: the file holds %s, where a scene is a record in { }", doc.Kind())
	}
	if err := checkKind(doc); err != nil {
		return err
	}
	return checkVersion(doc.Fold("version"), "scenes", Version)
}

// checkVersion refuses the version of a kind of file if it is above the newest, or is none at all.
func checkVersion(version value.Value, files string, newest int) error {
	at := diag.Place{Offset: version.Pos()}
	switch n, err := numberSpec.Coerce(version); {
	case version.IsNil():
	case max(n.Num(), version.Num()) > float64(newest):
		d := diag.Errorf(at, "the file is version %s, but this Diorama reads %s up to version %d", version, files, newest)
		d.Hint = "open it with a newer Diorama"
		return d
	case err != nil || versionOf(version) == 0:
		return diag.Errorf(at, "the version cannot be %s: it needs a whole number, such as %d", version, newest)
	}
	return nil
}

func checkKind(doc value.Value) error {
	own, strays := 0, 0
	for _, m := range doc.Members() {
		switch i := sceneKeys.index(m.Key); {
		case i < 0 && m.Key != "$schema" && m.Key != mms.KeyKept && m.Key != mms.KeySource:
			strays++
		case i > 1 || i == 0 && versionOf(m.Value) >= Version: // any file may have a version and a name
			own++
		}
	}
	if own > 0 || strays == 0 {
		return nil
	}
	d := diag.Errorf(diag.Place{Offset: doc.Pos()}, `this is not a scene: it has no "objects", nor any other key of one`)
	for _, other := range lookalikes {
		if doc.Get(other.key).IsSet() {
			d.Hint = cmp.Or(d.Hint, other.hint)
		}
	}
	return d
}

// Readable returns why the text of a named file is no scene that this program can read, or nil.
// It looks at no other file.
func Readable(name, text string) error {
	_, err := (&File{Scene: record.New()}).parse(name, []byte(text), record.New())
	return err
}
