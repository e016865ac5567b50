package edit

import (
	"regexp"

	"diorama/runtime/flow"
)

var identifier = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

func rewriteLiterals(source string, change func(call, literal string) string) string { return source }

func (r *renaming) inCode(m flow.Mention) (string, []int) { return m.Text, nil }
