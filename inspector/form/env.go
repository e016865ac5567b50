package form

import (
	"fyne.io/fyne/v2"

	"diorama/internal/codeedit"
	"diorama/internal/theme"
)

// Env is where some rows stand.
type Env struct{}

func (e *Env) begin()                                    {}
func (e *Env) end(bool)                                  {}
func (e *Env) check(string) error                        { return nil }
func (e *Env) Completions(string) []codeedit.Completion  { return nil }
func (e *Env) selectors(string) []codeedit.Completion    { return nil }
func (e *Env) pick(fyne.Canvas, func(string))            {}
func (e *Env) describe(string, bool) (string, theme.Ink) { return "", 0 }
func (e *Env) blueprints() []string                      { return nil }
func (e *Env) inputs() []string                          { return nil }
func fileControl(r *Row) *control                        { return stringControl(r) }
