// Package script stands in for runtime/script: all code reports that it cannot run.
package script

import (
	"errors"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

type Scope struct {
	Registry          *world.Registry
	Definition        *world.Definition
	Params, Payload   field.Specs
	Locals, Variables []string
}

type Program struct{}
type Setter struct{ Program }

var errMissing = errors.New("scripts cannot run in this build")

func Compile(string, Scope) (*Program, error)           { return &Program{}, nil }
func CompileExpression(string, Scope) (*Program, error) { return &Program{}, nil }
func CompileSetter(string, Scope) (*Setter, error)      { return &Setter{}, nil }
func Migrate(string, value.Value) (value.Value, error)  { return value.Value{}, errMissing }
func Literal(v value.Value) string                      { return v.JSON() }
func (p *Program) Run(c *world.Call)                    { c.Throw(errMissing) }
func (p *Program) Value(c *world.Call) value.Value      { p.Run(c); return value.Value{} }
func (p *Program) Test(c *world.Call) bool              { p.Run(c); return false }
func (p *Program) Warnings() []diag.Diagnostic          { return nil }
func (p *Program) Fallback() (diag.Diagnostic, bool)    { return diag.Diagnostic{}, false }
func (p *Setter) Set(c *world.Call, _ value.Value)      { p.Run(c) }
