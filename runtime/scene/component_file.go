package scene

import (
	"diorama/runtime/diag"
	"diorama/runtime/value"
)

// A component file is a project component's record with one more key, which holds the version of the
// file's format. The record's own "version" is the component's. A file without the key is in format 1.
const (
	formatKey       = "format"
	componentFormat = 1
)

// MarshalComponent returns the file for a project component.
func MarshalComponent(definition value.Value) []byte {
	return merged(value.Record(value.M(formatKey, value.Int(componentFormat))), definitionShape.saved(definition).Without(formatKey)).Pretty()
}

// ReadComponent reads a component file on disk, and returns the component's record without positions.
// An error is a diag.Diagnostic with the file, line and column.
func ReadComponent(path string) (value.Value, error) {
	text, err := ReadText(path)
	if err != nil {
		return value.Value{}, err
	}
	doc, err := value.Parse(text)
	if err == nil {
		err = checkComponentFile(doc)
	}
	if err != nil {
		return value.Value{}, (&source{name: path, text: text}).locate(diag.From(err, diag.Place{}))
	}
	return unplaced(definitionShape.tidy(doc.WithAt([]string{formatKey}, value.Value{}))), nil
}

func checkComponentFile(doc value.Value) error {
	if err := checkVersion(doc.Fold(formatKey), "component files", componentFormat); err != nil || doc.Fold("id").Str() != "" {
		return err
	}
	d := diag.Errorf(diag.Place{Offset: doc.Pos()}, `this is not a component file: it has no "id"`)
	if doc.Fold("objects").IsSet() || doc.Fold("projectComponents").IsSet() {
		d.Hint = "it looks like a scene; include it to use its components"
	}
	return d
}
