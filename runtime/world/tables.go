package world

import (
	"diorama/runtime/asset"
	"diorama/runtime/record"
	"diorama/runtime/table"
)

// knownTables is the tables as they were last read. They are no play state, so no snapshot holds them.
type knownTables struct {
	set     *table.Set
	project *record.Project
	assets  *asset.Library
	version uint64
}

// Tables returns the project's tables and translations as their files are now. It is another Set once one has changed.
func (w *World) Tables() *table.Set {
	known, s := Local[knownTables](w), &w.source
	if now := (knownTables{known.set, s.Scene.Project, s.Assets, s.Assets.Version()}); now != *known || known.set == nil {
		now.set = s.Assets.Tables(s.Scene)
		*known = now
	}
	return known.set
}

// Translate returns a text in the player's language, and whether it has a translation there.
func (w *World) Translate(text string) (string, bool) {
	if language := w.lasting.options.Language; language != "" {
		return w.Tables().Words.In(language, text)
	}
	return text, false
}
