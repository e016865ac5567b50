package importers

import (
	"encoding/base64"
	"path"
	"path/filepath"
	"sync"

	"github.com/klauspost/compress/zstd"

	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/uses"
	"diorama/runtime/value"
)

// settingName is that of the scene setting which remembers an import.
const settingName = "import"

// remembered returns a scene's own setting, never its project's.
func remembered(s *record.Scene) value.Value {
	return (&record.Scene{Settings: s.Settings}).Setting(settingName)
}

// MapOf returns the file that a scene in some folder was imported from, or "".
func MapOf(s *record.Scene, folder string) string {
	name := remembered(s).Get("map").Str()
	if name == "" || path.IsAbs(name) || filepath.IsAbs(name) {
		return filepath.FromSlash(name)
	}
	return filepath.Join(folder, filepath.FromSlash(name))
}

// update returns a copy of a scene with the changes applied that lead from what its last import made to doc.
func (j *job) update(into *record.Scene, folder string, doc value.Value) (*record.Scene, error) {
	title := filepath.Base(j.name)
	next, err := j.records(doc.With("settings", doc.Get("settings").With(settingName, value.Record(value.M("map", literal(title))))), folder)
	if err != nil {
		return nil, err
	}
	base := record.New()
	if last := remembered(into).Get("last").Str(); last != "" {
		if old, ok := unpackDocument(last); !ok {
			j.warn(title, "the scene's note of the last import is damaged, so what has changed in the map is not told from what has changed in the scene")
		} else if base, err = j.records(old, folder); err != nil {
			return nil, err
		}
	}
	setting := recordOf(append([]value.Member{value.M("map", next.Settings.At(settingName, "map"))}, j.choosing.members()...)...).With("last", value.Str(packDocument(doc)))
	m := &merger{scene: into.Clone(), tileMap: j.classes.registry.Get("tilemap"), warn: func(format string, args ...any) { j.warn(title, format, args...) }}
	next.Settings = next.Settings.Without(settingName)
	m.merge(base, next)
	m.scene.Settings = m.scene.Settings.Or(value.Record()).With(settingName, setting)
	_, err = m.scene.Count()
	return m.scene, err
}

// records makes a scene of what an import made, with paths from some folder.
func (j *job) records(doc value.Value, folder string) (*record.Scene, error) {
	registry := builtin.NewRegistry()
	f, err := scene.Build(j.name, doc, registry)
	if err != nil {
		return nil, err
	}
	uses.Move(registry, filepath.Dir(j.name), folder).Scene(f.Scene).Apply(f.Scene)
	return f.Scene, nil
}

var packer = sync.OnceValue(func() *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true)) // only a bad option fails
	return encoder
})

func packDocument(doc value.Value) string {
	return base64.RawStdEncoding.EncodeToString(packer().EncodeAll([]byte(doc.JSON()), nil))
}

// maxPacked is the most that a packed document expands to, which is the most that a scene file holds.
const maxPacked = 256 << 20

func unpackDocument(text string) (value.Value, bool) {
	packed, err := base64.RawStdEncoding.DecodeString(text)
	if err == nil {
		packed, err = unpack(packed, "zstd", maxPacked)
	}
	if err != nil {
		return value.Value{}, false
	}
	doc, err := value.Parse(string(packed))
	return doc, err == nil
}
