package edit

import (
	"errors"
	"fmt"

	"diorama/runtime/value"
)

// CopyComponent returns a Thing's component, with all that it sets or inherits, as text for the clipboard.
// In play it gives the live values of the fields that have rows.
func (e *Editor) CopyComponent(id ID, component string) (string, error) {
	e.Flush()
	cards := e.cardsOf(id)
	i := cardIndex(cards, component)
	if i < 0 {
		return "", fmt.Errorf("this Thing has no %s", component)
	}
	fields := cards[i].Kept.Fields.Or(value.Record())
	if def := cards[i].Definition; def != nil && e.Playing() {
		fields = e.liveFields(id, def)
	}
	return string(value.Record(value.M("type", value.Str(cards[i].Type)), value.M("fields", fields)).Pretty()), nil
}

// ComponentIn returns the id of the component in text that CopyComponent gave, or "".
func ComponentIn(text string) string {
	v, _ := value.Parse(text)
	if !v.Fold("fields").IsSet() {
		return ""
	}
	return v.Fold("type").Str()
}

// PasteComponent attaches the component in text that CopyComponent gave, or gives its values to the one that is there.
func (e *Editor) PasteComponent(ids []ID, text string) error {
	component := ComponentIn(text)
	if component == "" {
		return errors.New("the clipboard holds no component")
	}
	v, _ := value.Parse(text)
	return e.Do("Paste "+component, func() error {
		if err := e.Attach(ids, component, value.Value{}); err != nil {
			return err
		}
		if err := e.ResetComponent(ids, component); err != nil {
			return err
		}
		return e.Attach(ids, component, v.Fold("fields"))
	})
}
