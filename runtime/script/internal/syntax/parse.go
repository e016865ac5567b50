// Package syntax parses authors' JavaScript and maps places in the tree back to their own text.
package syntax

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"

	"diorama/runtime/diag"
)

// Form says how a piece of source is read.
type Form uint8

// The forms.
const (
	Body       Form = iota // a function body
	Expression             // one expression
	Console                // statements, of which the last gives the value
)

const (
	// maxSource is the most bytes that one script may hold.
	maxSource = 256 << 10
	// maxDepth bounds the tree, since everything that reads it recurses.
	maxDepth = 2000
	// FileName marks the stack frames of authors' code.
	FileName = "script"
)

// Tree is parsed source. Whatever its form, it is held as one strict function.
type Tree struct {
	Source   string
	Form     Form
	Program  *ast.Program
	Function *ast.FunctionLiteral
	start    file.Idx // of the author's first byte
	breaks   []int    // the offset of each line break in Source
}

// Parse reads source. The error is a diag.Diagnostic at the author's line and column.
func Parse(source string, form Form) (tree *Tree, err error) {
	if len(source) > maxSource {
		return nil, diag.Errorf(diag.Place{}, "a script may hold at most %d KB", maxSource>>10)
	}
	head, tail := "(function(){'use strict';\n", "\n})"
	text := source
	if form == Expression {
		head, tail = "(function(){'use strict';return(\n", "\n)})"
		text = Trim(source)
	}
	t := &Tree{Source: source, Form: form, start: file.Idx(len(head) + 1)}
	for i := range len(source) {
		if source[i] == '\n' {
			t.breaks = append(t.breaks, i)
		}
	}
	if form == Expression && text == "" {
		return nil, t.Errorf(t.start, "the expression is empty")
	}
	defer func() {
		if x := recover(); x != nil {
			tree, err = nil, t.Errorf(t.start, "the script cannot be read: %v", x)
		}
	}()
	t.Program, err = parser.ParseFile(nil, FileName, head+text+tail, 0, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, t.explain(err)
	}
	if err := t.unwrap(text); err != nil {
		return nil, err
	}
	if len(source) > maxDepth && depth(t.Function) > maxDepth {
		return nil, t.Errorf(t.start, "the script is nested more than %d deep", maxDepth)
	}
	if form == Console {
		returnLast(t.Function.Body.List[1:])
	}
	return t, nil
}

// Trim returns an expression without the space and semicolons at its end.
func Trim(source string) string { return strings.TrimRight(source, "; \t\r\n") }

// unwrap finds the wrapping function, and refuses text that closed it early.
func (t *Tree) unwrap(text string) error {
	end := t.start + file.Idx(len(text))
	if first, ok := t.Program.Body[0].(*ast.ExpressionStatement); ok && len(t.Program.Body) == 1 {
		t.Function, _ = first.Expression.(*ast.FunctionLiteral)
	}
	if t.Function == nil || t.Function.Body.RightBrace < end {
		return t.Errorf(end, "SyntaxError: a } closes nothing")
	}
	if t.Form != Expression {
		return nil
	}
	// Inside square brackets, a ")" that closes nothing cannot pair with the wrapper's "(".
	if strings.Contains(text, ")") {
		if _, err := parser.ParseFile(nil, FileName, "(function(){[\n"+text+"\n]})", 0, parser.WithDisableSourceMaps); err != nil {
			return t.Errorf(end, "SyntaxError: a ) closes nothing")
		}
	}
	return nil
}

// returnLast makes the last of some statements give its value.
func returnLast(list []ast.Statement) {
	for i := len(list) - 1; i >= 0; i-- {
		if _, empty := list[i].(*ast.EmptyStatement); !empty {
			list[i] = returning(list[i])
			return
		}
	}
}

func returning(s ast.Statement) ast.Statement {
	switch s := s.(type) {
	case *ast.ExpressionStatement:
		return &ast.ReturnStatement{Return: s.Idx0(), Argument: s.Expression}
	case *ast.BlockStatement:
		returnLast(s.List)
	case *ast.IfStatement:
		s.Consequent, s.Alternate = returning(s.Consequent), returning(s.Alternate)
	case *ast.TryStatement:
		returnLast(s.Body.List)
		if s.Catch != nil {
			returnLast(s.Catch.Body.List)
		}
	}
	return s
}

// Statements returns the author's statements. An expression is one return statement.
func (t *Tree) Statements() []ast.Statement { return t.Function.Body.List[1:] }

// Return returns the one statement of an Expression.
func (t *Tree) Return() *ast.ReturnStatement { return t.Statements()[0].(*ast.ReturnStatement) }

// Compile gives the tree to goja, which finds the errors that a parser cannot, such as a name declared twice.
func (t *Tree) Compile() (program *goja.Program, err error) {
	defer func() {
		if x := recover(); x != nil {
			err = t.Errorf(t.start, "the script cannot be read: %v", x)
		}
	}()
	if program, err = goja.CompileAST(t.Program, false); err != nil {
		return nil, t.explain(err)
	}
	return program, nil
}

func (t *Tree) explain(err error) error {
	message, offset := err.Error(), 0
	if list, ok := errors.AsType[parser.ErrorList](err); ok && len(list) > 0 {
		message, offset = list[0].Message, list[0].Offset
	} else if bad, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok {
		message, offset = bad.Message, bad.Offset
	}
	at := file.Idx(offset + 1)
	if t.Offset(at) >= len(Trim(t.Source)) && strings.HasPrefix(message, "Unexpected") {
		// What the parser met is the wrapper, which the author never wrote.
		message = "the code ends too soon, or its brackets do not match"
		at = t.start + file.Idx(len(strings.TrimRight(t.Source, " \t\r\n")))
	}
	return t.Errorf(at, "SyntaxError: %s", message)
}

// Offset returns the byte offset in Source of an index in the tree.
func (t *Tree) Offset(at file.Idx) int { return min(max(int(at-t.start), 0), len(t.Source)) }

// Text returns the source of a node.
func (t *Tree) Text(n ast.Node) string { return t.Source[t.Offset(n.Idx0()):t.Offset(n.Idx1())] }

// Place returns the author's line and column of an index in the tree.
func (t *Tree) Place(at file.Idx) diag.Place {
	before := t.Source[:t.Offset(at)]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return diag.Place{ScriptLine: t.Line(at), ScriptColumn: 1 + utf8.RuneCountInString(line)}
}

// Line returns the author's line of an index in the tree.
func (t *Tree) Line(at file.Idx) int {
	lo, hi := 0, len(t.breaks)
	for lo < hi { // by hand, since running code asks at each call to the World
		if mid := (lo + hi) >> 1; t.breaks[mid] < int(at-t.start) {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo + 1
}

// Errorf returns an error at an index in the tree.
func (t *Tree) Errorf(at file.Idx, format string, args ...any) diag.Diagnostic {
	return diag.Diagnostic{Severity: diag.Error, Place: t.Place(at), Message: fmt.Sprintf(format, args...)}
}

// IndexOf returns the index in the tree of a position that goja reports.
func (t *Tree) IndexOf(p file.Position) file.Idx {
	switch line := p.Line - 2; { // the wrapper has the first line to itself
	case line < 0:
		return t.start
	case line == 0:
		return t.start + file.Idx(p.Column-1)
	case line <= len(t.breaks):
		return t.start + file.Idx(t.breaks[line-1]+p.Column)
	}
	return t.start + file.Idx(len(t.Source))
}
