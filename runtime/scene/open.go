// Package scene reads, checks and writes scene files, in JSON and in MMS.
//
// Reading loses nothing: what cannot be understood stays in the records, is reported by the
// Checker, and is saved as it came. Only a file that cannot be read at all is an error.
package scene

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/mms"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Version is the version of the scene files that are written, and the newest that is read.
const Version = 14

// File is a scene as it was read.
type File struct {
	Scene  *record.Scene
	Path   string
	FS     fs.FS   // nil for the disk
	Read   Overlay // may be nil
	Assets *asset.Library
	// Problems are those that only reading could find, such as a missing include, a GUID given
	// twice or a failed migration. Check gives them along with all the others.
	Problems []diag.Diagnostic

	sources []*source // the scene's own first
}

// An Overlay gives the bytes that stand for a file, such as one with unsaved edits, or false to
// have the file itself read. A name on disk comes absolute and clean; one in an fs.FS, as that spells it.
type Overlay func(name string) ([]byte, bool)

// over returns what stands for a file, if anything does.
func (read Overlay) over(files fs.FS, name string) ([]byte, bool) {
	if read == nil {
		return nil, false
	}
	if files == nil {
		name = absolute(name)
	}
	return read(name)
}

// read returns the bytes of one of the files that the scene is made of.
func (f *File) read(name string) ([]byte, error) {
	if data, ok := f.Read.over(f.FS, name); ok {
		return data, nil
	}
	return readFile(f.FS, name)
}

// Open reads a scene on disk, with its project file and all that it includes, and puts their project components in the
// registry in place of any that it held. An error is a diag.Diagnostic; it means that the file
// could not be read and must not be saved over, and it leaves the registry as it was.
func Open(name string, registry *world.Registry) (*File, error) { return OpenFS(nil, name, registry) }

// OpenFS is Open for a scene among some files, or on disk if files is nil.
func OpenFS(files fs.FS, name string, registry *world.Registry) (*File, error) {
	return OpenOver(files, nil, name, registry)
}

// OpenOver is OpenFS with an Overlay, which is asked first for the scene, its project file and each include.
func OpenOver(files fs.FS, read Overlay, name string, registry *world.Registry) (*File, error) {
	f := newFile(files, name)
	f.Read = read
	data, err := f.read(name)
	if err != nil {
		return nil, inFile(name, err)
	}
	return f.load(data, registry)
}

// Parse is Open for bytes that stand for the file of that name on disk, which need not exist.
func Parse(name string, data []byte, registry *world.Registry) (*File, error) {
	return newFile(nil, name).load(data, registry)
}

// IsMMS reports whether a file's name asks for the MMS form.
func IsMMS(name string) bool { return strings.EqualFold(filepath.Ext(name), ".mms") }

// Build is Parse for a document that was made in memory, as by an importer.
func Build(name string, doc value.Value, registry *world.Registry) (*File, error) {
	f := newFile(nil, name)
	sceneKeys.sift(doc, func(m value.Member) value.Value { return readHeader(f.Scene, m) })
	return f.finish(&parsed{scene: f.Scene, header: doc}, registry)
}

func newFile(files fs.FS, name string) *File {
	f := &File{Scene: record.New(), Path: name, FS: files, Assets: asset.Disk(filepath.Dir(name))}
	if files != nil {
		f.Assets = asset.New(files, path.Dir(name))
	}
	return f
}

func (f *File) load(data []byte, registry *world.Registry) (*File, error) {
	own, err := f.parse(f.Path, data, f.Scene)
	if err != nil {
		return nil, err
	}
	return f.finish(own, registry)
}

func (f *File) finish(own *parsed, registry *world.Registry) (_ *File, err error) {
	shared, err := f.joinProject()
	if err != nil {
		return nil, err
	}
	held := registry.List()
	former := f.include(registry, shared, own.header.Fold("include"))
	if err = f.build(own, registry, former); err == nil {
		f.update(registry, former, true)
		_, err = f.Scene.Count()
	}
	if err != nil {
		restore(registry, held)
		return nil, f.Locate(diag.From(err, diag.Place{}))
	}
	return f, nil
}

func restore(registry *world.Registry, held []*world.Definition) {
	registry.DropProject()
	for _, def := range held {
		if def.IsProject() {
			_ = registry.Register(def) // it fitted before
		}
	}
}

// parsed is a file whose header is read. The rest waits for the Definitions.
type parsed struct {
	scene  *record.Scene
	header value.Value // of a JSON file, all of it
	tree   *mms.Tree
}

func (f *File) report(problems ...diag.Diagnostic) {
	for _, d := range problems {
		f.Problems = append(f.Problems, f.Locate(d))
	}
}

// addSource decodes a file, and gives it positions after those of the others.
func (f *File) addSource(name string, data []byte) (*source, error) {
	text, err := asset.DecodeText(data)
	if err != nil {
		return nil, inFile(name, err)
	}
	src := &source{name: name, text: text}
	if len(f.sources) > 0 {
		last := f.sources[len(f.sources)-1]
		src.base = last.base + len(last.text) + 1
	}
	if src.base+len(text) > maxTotalBytes {
		return nil, inFile(name, errTooMuchIncluded)
	}
	f.sources = append(f.sources, src)
	return src, nil
}

func (f *File) parse(name string, data []byte, s *record.Scene) (*parsed, error) {
	src, err := f.addSource(name, data)
	if err != nil {
		return nil, err
	}
	text := src.text
	p, comment := &parsed{scene: s}, 0
	if !IsMMS(name) {
		if p.header, comment, err = value.ParseAt(text, src.base); err == nil {
			err = checkHeader(p.header)
		}
		if p.header.Fold("version").Kind() == value.KindString { // whatever wrote the file quotes its numbers
			p.header = sceneShape.withBareNumbers(p.header)
		}
	} else {
		p.tree, err = mms.Parse(text, src.base)
		p.header = p.tree.Header()
		if version := p.header.Fold("version"); err == nil || version.Num() > Version { // that explains a syntax error after it
			err = checkVersion(version, "scenes", Version)
		}
	}
	if err != nil {
		return nil, src.locate(withFormHint(diag.From(err, diag.Place{}), src))
	}
	if strings.TrimSpace(text) == "" {
		f.report(diag.Warningf(diag.Place{Offset: src.base + 1}, "the file is empty"))
	}
	if comment > 0 && s == f.Scene {
		p.header = mms.WithJSONComments(p.header, text).With(mms.KeyJSONComments, value.Bool(true))
	}
	sceneKeys.sift(p.header, func(m value.Member) value.Value { return readHeader(s, m) })
	return p, nil
}

// build reads a parsed file's records.
func (f *File) build(p *parsed, registry *world.Registry, former *uses.FormerNames) error {
	doc := p.header
	r := reader{ids: f.Scene, registry: registry}
	if p.tree != nil {
		var err error
		p.tree.Today = former.Today
		if doc, r.problems, err = p.tree.Document(registry); err != nil {
			return err
		}
		r.minted = p.tree.Minted()
	}
	if p.scene != f.Scene { // only its components and blueprints are wanted
		doc = doc.WithAt([]string{"objects"}, value.Value{})
	}
	r.scene(doc, p.scene)
	if r.made > maxRecords {
		return errTooManyThings
	}
	f.report(r.problems...)
	return nil
}

// Locate fills in a Diagnostic's file, line and column from its offset, as they were when the scene was read.
func (f *File) Locate(d diag.Diagnostic) diag.Diagnostic {
	if i := slices.IndexFunc(f.sources, func(s *source) bool { return s.holds(d.Offset) }); i >= 0 {
		return f.sources[i].locate(d)
	}
	d.File = cmp.Or(d.File, f.Path)
	return d
}

// Sources lists the files that were read: the scene's own, its project file, and then those it includes.
func (f *File) Sources() []string {
	var names []string
	for _, s := range f.sources {
		if !slices.Contains(names, s.name) {
			names = append(names, s.name)
		}
	}
	return names
}

// HandWritten reports whether the file was MMS that saving would spell another way, as it
// does with let, arithmetic and a person's own layout.
func (f *File) HandWritten(registry *world.Registry) bool {
	if len(f.sources) == 0 || !IsMMS(f.sources[0].name) {
		return false
	}
	tree, err := mms.Parse(f.sources[0].text, 0)
	if err != nil {
		return true
	}
	doc, _, _ := tree.Document(registry)
	s := record.New()
	sceneKeys.sift(doc, func(m value.Member) value.Value { return readHeader(s, m) })
	(&reader{ids: s, registry: registry}).scene(doc, s)
	return string(Marshal(s, registry, f.sources[0].name)) != f.sources[0].text
}

// ReadThing makes records of a Thing as a scene file holds it, with ids from s, not yet in its tree.
// It gives what a Checker finds in them, short of missing files and refs.
func ReadThing(s *record.Scene, v value.Value, registry *world.Registry) (*record.Thing, []diag.Diagnostic) {
	if v.Kind() != value.KindRecord {
		return s.NewThing(), []diag.Diagnostic{diag.Errorf(diag.Place{}, `a Thing is a record such as {"name": "hero"}, not %s`, v)}
	}
	r := reader{ids: s, registry: registry}
	t := r.thing(unplaced(v))
	if r.made > maxRecords {
		return s.NewThing(), []diag.Diagnostic{diag.From(errTooManyThings, diag.Place{})}
	}
	checker := NewChecker(s, registry, nil)
	for inner := range t.Records {
		r.problems = append(r.problems, Migrate(inner, registry)...)
		found, _ := checker.Thing(inner)
		r.problems = append(r.problems, found...)
	}
	return t, r.problems
}
