// Package importers turns the maps of Tiled and LDtk into ordinary scenes that refer to the original images.
package importers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"diorama/internal/project"
	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

// Extensions lists the endings of the files that Import reads, for a file dialog.
func Extensions() []string { return project.Endings(project.Map) }

// IsMap reports whether a file on disk is one of Tiled's or LDtk's, and so is for Import and not
// for scene.Open. It goes by the name, and for .json by what the file holds.
func IsMap(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".tmx", ".tmj", ".world", ".ldtk", ".ldtkl", ".tsx", ".tsj", ".tx", ".tj":
		return true
	case ".json":
		if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
			return false
		}
		text, _ := scene.ReadText(name)
		if !strings.Contains(text, `"tilewidth"`) && !strings.Contains(text, `"jsonVersion"`) && !strings.Contains(text, `"template"`) {
			return false
		}
		doc, _ := value.Parse(text)
		return !doc.Fold("objects").IsSet() && (doc.Get("tilewidth").IsSet() || doc.Get("jsonVersion").IsSet() || doc.Get("type").Str() == "template")
	}
	return false
}

// Options say where a map goes, and what is made of it.
type Options struct {
	// Into is the scene that takes the map. It is not changed. If a map was imported into it before,
	// only what has changed in the map since is applied.
	Into *record.Scene
	// Folder is where that scene's paths start from.
	Folder string
	// Choices are the designer's; ChoicesOf gives those that a scene remembers.
	Choices Choices
	// Progress, which may be nil, is told of each part as work on it starts, with the share that is done.
	Progress func(done float64, part string)
}

// Result is a scene with a map in it.
type Result struct {
	// Scene is a changed copy of Options.Into. Things that were there keep their IDs.
	Scene    *record.Scene
	Surfaces []Surface
	Classes  []Class
	// Problems name all that could not be carried over.
	Problems []diag.Diagnostic
}

// Import reads a map on disk into a scene. An error is the context's, or a diag.Diagnostic.
func Import(ctx context.Context, name string, options Options) (*Result, error) {
	j := &job{ctx: ctx, name: name, assets: asset.Disk(filepath.Dir(name)), progress: options.Progress,
		classes: newClasses(options.Into), choosing: newChoosing(options.Choices, options.Into), warned: map[string]bool{}}
	file := filepath.Base(name)
	doc, err := j.read(file)
	if err != nil {
		return nil, err
	}
	var made made
	switch {
	case doc.Get("jsonVersion").IsSet() || doc.Get("defs").IsSet():
		made = j.ldtk(doc)
	case doc.Get("maps").IsSet() || doc.Get("patterns").IsSet() || doc.Get("type").Str() == "world":
		made = j.tiledWorld(doc, file)
	case doc.Get("layers").IsSet() || doc.Get("type").Str() == "map":
		made = j.tiledMap(doc, file, placing{types: j.tiledProject()})
	default:
		return nil, notAMap(name, doc)
	}
	if err := cmp.Or(ctx.Err(), j.err); err != nil {
		return nil, err
	}
	for _, lost := range j.choosing.unused() {
		j.warn(file, "the choice that %s is %s no longer applies to anything in the map", lost, options.Choices.Kinds[lost])
	}
	merged, err := j.update(options.Into, options.Folder, j.document(made))
	if err != nil {
		return nil, diag.From(err, diag.Place{File: name})
	}
	return &Result{merged, j.choosing.surfaces, j.choosing.classes, j.warnings}, nil
}

func notAMap(name string, doc value.Value) error {
	d := diag.Errorf(diag.Place{File: name}, "this is not a Tiled map or an LDtk project")
	switch {
	case doc.Get("layerInstances").IsSet():
		d.Message, d.Hint = "this is one level of an LDtk project", "import the .ldtk file"
	case doc.Get("object").IsSet():
		d.Message, d.Hint = "this is a Tiled template, not a map", "import a map that uses it"
	case doc.Get("tilewidth").IsSet():
		d.Message, d.Hint = "this is a Tiled tile set, not a map", "import a map that uses it"
	}
	return d
}

// job is one import. Its paths have slashes, and are relative to the folder of the file that was asked for.
type job struct {
	ctx      context.Context
	name     string
	assets   *asset.Library
	classes  *classes
	choosing *choosing
	progress func(float64, string)

	parts, done int
	cells       int
	warnings    []diag.Diagnostic
	warned      map[string]bool
	err         error
}

// made is what an importer makes of a file.
type made struct {
	things     []*thing
	components []value.Value
	bounds     geom.Rect
	cell       int // the width of its cells, which says how large a screenful is
	background color.NRGBA
}

func (j *job) onDisk(file string) string {
	if path.IsAbs(file) || filepath.IsAbs(file) {
		return filepath.FromSlash(file)
	}
	return filepath.Join(filepath.Dir(j.name), filepath.FromSlash(file))
}

// beside resolves a path that a file holds.
func beside(file, name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); name == "" || path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/" {
		return name
	}
	return path.Join(path.Dir(file), name)
}

// read returns a JSON file, or an XML one in the shape that Tiled gives its JSON.
func (j *job) read(file string) (value.Value, error) {
	name := j.onDisk(file)
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return value.Value{}, diag.Errorf(diag.Place{File: name}, "this is a folder or a device, not a file")
	}
	text, err := scene.ReadText(name)
	if err != nil {
		return value.Value{}, err
	}
	if strings.HasPrefix(strings.TrimSpace(text), "<") && !value.IsConflictMark(text) {
		return parseXML(name, text)
	}
	return scene.ParseValue(name, text)
}

// readFor is read for a file that another one names. A failure is a warning.
func (j *job) readFor(from, kind, file string) (value.Value, bool) {
	doc, err := j.read(file)
	if err != nil {
		d := diag.From(err, diag.Place{})
		if d.Line > 0 {
			d.Message = fmt.Sprintf("line %d: %s", d.Line, d.Message)
		}
		j.warn(from, "the %s %q is left out: %s", kind, file, d.Message)
	}
	return doc, err == nil
}

// warn notes, once, something in a file that is not carried over.
func (j *job) warn(file, format string, args ...any) {
	d := diag.Warningf(diag.Place{File: j.onDisk(file)}, format, args...)
	if key := d.String(); !j.warned[key] {
		j.warned[key], j.warnings = true, append(j.warnings, d)
	}
}

func (j *job) fail(file string, err error) {
	if j.err == nil {
		j.err = diag.From(err, diag.Place{File: j.onDisk(file)})
	}
}

// start tells of the next part, and reports whether to go on.
func (j *job) start(part string) bool {
	if j.progress != nil {
		j.progress(float64(j.done)/float64(max(j.parts, j.done+1)), part)
	}
	j.done++
	return j.err == nil && j.ctx.Err() == nil
}

// imageSize returns the size of an image, or else the size that its map states.
func (j *job) imageSize(file string, stated image.Point) image.Point {
	if img, err := j.assets.Image(file); err == nil {
		return img.Size()
	}
	return stated
}

// largestScreen is the largest map that a camera shows whole.
var largestScreen = geom.Vec{X: 1280, Y: 720}

// screenful returns the size of the view for a map of some size: about 40 cells across.
func screenful(size geom.Vec, cell int) geom.Vec {
	if size.X <= largestScreen.X && size.Y <= largestScreen.Y {
		return size
	}
	width := min(max(math.Round(float64(cell)/8), 1), 3) * 320
	if cell >= 64 {
		width = largestScreen.X
	}
	return geom.Vec{X: min(size.X, width), Y: min(size.Y, width*9/16)}
}

// document returns the scene that the map alone makes, with paths from the map's folder.
func (j *job) document(m made) value.Value {
	title := filepath.Base(j.name)
	size, limit := m.bounds.Size(), record.Settings().Get("width").Max
	if size.X > limit || size.Y > limit {
		j.warn(title, "the map is %.0f×%.0f pixels, and a scene's view is at most %.0f a side; a camera shows the rest", size.X, size.Y, limit)
	}
	size = geom.Vec{X: min(max(math.Ceil(size.X), 1), limit), Y: min(max(math.Ceil(size.Y), 1), limit)}
	view, corner := screenful(size, m.cell), geom.Vec{X: math.Floor(m.bounds.Min.X), Y: math.Floor(m.bounds.Min.Y)}
	settings := value.Record(value.M("width", value.Num(view.X)), value.M("height", value.Num(view.Y)), value.M("background", colorValue(m.background)))
	if view != size || corner != (geom.Vec{}) {
		settings = settings.With("overview", rectValue(geom.Rect{Min: corner, Max: corner.Add(size)}))
	}
	return value.Record(
		value.M("name", value.Str(strings.TrimSuffix(title, filepath.Ext(title)))),
		value.M("settings", settings),
		value.M("projectComponents", j.classes.definitions()),
		value.M("components", value.List(m.components...)),
		value.M("objects", thingList(m.things, "", names{})),
	)
}

var errTooManyCells = fmt.Errorf("the map passes the limit of %d cells in all", maxCells)

// maxCells bounds the memory of an import, whatever sizes a file states.
const maxCells = 1 << 25

// reserve counts a grid against the limits before it is made.
func (j *job) reserve(width, height int) error {
	if err := checkSide(width, height); err != nil {
		return err
	}
	if j.cells += width * height; j.cells > maxCells {
		return errTooManyCells
	}
	return nil
}

func isLimit(err error) bool { return errors.Is(err, errTooManyCells) || errors.Is(err, errTooWide) }

func hasWord(word string, words ...string) bool {
	return slices.ContainsFunc(words, func(other string) bool { return strings.EqualFold(word, other) })
}
