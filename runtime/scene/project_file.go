package scene

import (
	"io/fs"
	"math"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/mms"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
)

// ProjectVersion is the version of the project files that are written, and the newest that is read.
const ProjectVersion = 1

var projectKeys = keys{"version", "name", "id", "start", "include", "settings", "variables", "stored", "tables", "translations", "renames", "comments"}

// OpenProject reads the project file in a folder, among some files or on disk if files is nil.
// The problems have their file, line and column. An error is a diag.Diagnostic; it means that the
// file could not be read and must not be saved over.
func OpenProject(files fs.FS, root string) (*record.Project, []diag.Diagnostic, error) {
	name := joinIn(files, root, record.ProjectFile)
	data, err := readFile(files, name)
	if err != nil {
		return nil, nil, inFile(name, err)
	}
	f := &File{FS: files}
	project, _, err := f.parseProject(name, data)
	return project, f.Problems, err
}

// ParseProject is OpenProject for bytes that stand for the project file of that name on disk, which need not exist.
func ParseProject(name string, data []byte) (*record.Project, []diag.Diagnostic, error) {
	f := &File{}
	project, _, err := f.parseProject(name, data)
	return project, f.Problems, err
}

// joinProject fills the scene's Project and ToRoot, and returns the project's includes as they are written.
func (f *File) joinProject() (include value.Value, err error) {
	found, ok := f.findProject(dirIn(f.FS, f.Path))
	if !ok {
		f.Scene.Project, f.Scene.ToRoot = nil, ""
		return include, nil
	}
	if found.err != nil {
		return include, inFile(found.name, found.err)
	}
	project, doc, err := f.parseProject(found.name, found.data)
	if err == nil {
		f.Scene.Project, f.Scene.ToRoot = project, found.toRoot
	}
	return doc.Fold("include"), err
}

// parseProject reads a project file as one of f's sources, and reports its problems.
func (f *File) parseProject(name string, data []byte) (*record.Project, value.Value, error) {
	src, err := f.addSource(name, data)
	if err != nil {
		return nil, value.Value{}, err
	}
	doc, comment, err := value.ParseAt(src.text, src.base)
	if err == nil {
		err = checkProjectHeader(doc)
	}
	if err != nil {
		return nil, value.Value{}, src.locate(withFormHint(diag.From(err, diag.Place{}), src))
	}
	if doc.Fold("version").Kind() == value.KindString { // whatever wrote the file quotes its numbers
		doc = sceneShape.withBareNumbers(doc)
	}
	if comment > 0 {
		doc = mms.WithJSONComments(doc, src.text)
	}
	project := readProject(doc)
	f.report(projectProblems(project, doc)...)
	if start := under(dirIn(f.FS, name), project.Start); project.Start != "" && !f.exists(start) {
		f.report(diag.Warningf(diag.Place{Offset: doc.Fold("start").Pos()}, "the start scene %q does not exist", project.Start))
	}
	f.report(missingImages(project.Settings, func(image string) bool { return f.exists(under(dirIn(f.FS, name), image)) })...)
	return project, doc, nil
}

func (f *File) exists(name string) bool {
	if isFile(f.FS, name) {
		return true
	}
	_, unsaved := f.Read.over(f.FS, name)
	return unsaved
}

func checkProjectHeader(doc value.Value) error {
	if doc.Kind() != value.KindRecord {
		return diag.Errorf(diag.Place{Offset: doc.Pos()}, "this is not a project file: it holds %s, where a project is a record in { }", doc.Kind())
	}
	return checkVersion(doc.Fold("version"), "project files", ProjectVersion)
}

func readProject(doc value.Value) *record.Project {
	p := &record.Project{}
	p.Extra = projectKeys.sift(doc, func(m value.Member) value.Value {
		switch v := m.Value; m.Key {
		case "name":
			return siftText(v, &p.Name)
		case "id":
			return siftText(v, &p.ID)
		case "start":
			return siftText(v, &p.Start)
		case "include":
			return siftPaths(v, &p.Include)
		case "settings":
			return siftRecord(tidyFields(record.Settings(), v), &p.Settings)
		case "variables":
			return siftRecord(v, &p.Variables)
		case "stored":
			return siftTexts(v, &p.Stored)
		case "tables":
			return siftTables(v, &p.Tables)
		case "translations":
			return siftText(v, &p.Translations)
		case "renames":
			return siftRenames(v, &p.Renames)
		case "comments":
			p.Comments = unless(v.IsNil(), v)
		}
		return value.Value{}
	})
	p.ID, p.Start, p.Translations = strings.TrimSpace(p.ID), tidyPath(p.Start), tidyPath(p.Translations)
	return p
}

// siftTables reads a record of paths, or else none of it.
func siftTables(v value.Value, tables *[]record.TableFile) value.Value {
	if v.Kind() != value.KindRecord || slices.ContainsFunc(v.Members(), func(m value.Member) bool { return m.Value.Kind() != value.KindString }) {
		return unless(v.IsNil(), v)
	}
	for _, m := range v.Members() {
		*tables = append(*tables, record.TableFile{Name: m.Key, Path: tidyPath(m.Value.Str())})
	}
	return value.Value{}
}

// projectProblems checks what a project file holds, short of the files that it names.
func projectProblems(p *record.Project, doc value.Value) []diag.Diagnostic {
	f := findings{Checker: NewChecker(record.New(), nil, nil)}
	f.extra(p.Extra, "a project", projectKeys)
	f.fields(nil, "settings", record.Settings(), p.Settings)
	f.clamped(record.Settings(), p.Settings)
	f.firstValues(p.Variables)
	f.inputs(p.Settings.Fold("inputs"))
	written := doc.Fold("stored")
	for i, name := range p.Stored {
		if !p.Variables.Get(name).IsSet() {
			f.unknown(value.Member{Key: name, Pos: written.Item(i).Or(written).Pos()}, "the project", "variable", p.Variables.Keys())
		}
	}
	return f.problems
}

// missingImages warns of the pictures that settings name in vain. A game plays without them.
func missingImages(settings value.Value, exists func(name string) bool) (problems []diag.Diagnostic) {
	uses.Walk{Change: func(m record.Mention) string {
		if m.Type == field.TypeImage && !exists(m.Text) {
			problems = append(problems, diag.Warningf(m.Place, "the image %q does not exist", m.Text))
		}
		return m.Text
	}}.Settings(settings)
	return problems
}

// clamped names the settings that are out of their range.
func (f *findings) clamped(specs field.Specs, settings value.Value) {
	for _, spec := range specs {
		f.clamped(spec.Fields, settings.Fold(spec.Name))
		given, err := numberSpec.Coerce(settings.Fold(spec.Name))
		if n := given.Num(); spec.Type == field.TypeInteger && err == nil && settings.Fold(spec.Name).IsSet() && spec.Clamp(n) != math.Round(n) {
			f.warnf(settings.Fold(spec.Name).Pos(), "the setting %s is %s, but goes only from %v to %v; %v is used", spec.Name, given, spec.Min, spec.Max, spec.Clamp(n))
		}
	}
}

// MarshalProject returns the file for a project. The same project always gives the same bytes.
func MarshalProject(p *record.Project) []byte {
	e := entries{value.M("version", value.Int(ProjectVersion))}
	e.addText("name", p.Name)
	e.addText("id", p.ID)
	e.addText("start", p.Start)
	e.addFilled("include", value.Strings(p.Include))
	e.addFilled("settings", ordered(record.Settings(), p.Settings))
	e.addFilled("variables", p.Variables)
	e.addFilled("stored", value.Strings(p.Stored))
	var tables []value.Member
	for _, t := range p.Tables {
		tables = append(tables, value.M(t.Name, value.Str(t.Path)))
	}
	e.addFilled("tables", value.Record(tables...))
	e.addText("translations", p.Translations)
	e.addFilled("renames", renamesValue(p.Renames))
	e.add("comments", mms.TidyComments(p.Comments))
	return mms.CommentedJSON(mms.FollowRenames(e.with(p.Extra), true, p.Renames))
}
