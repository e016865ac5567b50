package field

import "strings"

// CutTemplate splits a Template's text around its first {expression}. With none, before is all of it.
// Doubled braces stay doubled.
func CutTemplate(text string) (before, source, after string, found bool) {
	for at := 0; at < len(text); at++ {
		if rest := text[at:]; strings.HasPrefix(rest, "{{") {
			at++
		} else if end := closingBrace(rest); end > 1 {
			return text[:at], rest[1:end], rest[end+1:], true
		}
	}
	return text, "", "", false
}

// closingBrace returns where the brace that opens source is closed, or 0.
func closingBrace(source string) int {
	if source[0] != '{' {
		return 0
	}
	depth, quote := 0, byte(0)
	for at := 0; at < min(len(source), 4096); at++ {
		switch b := source[at]; {
		case quote != 0 && b == '\\':
			at++
		case quote != 0:
			if b == quote {
				quote = 0
			}
		case b == '"' || b == '\'' || b == '`':
			quote = b
		case b == '{':
			depth++
		case b == '}':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return 0
}
