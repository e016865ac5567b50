package playtest

import "strings"

// Rewrite returns the text of a play-test with its JavaScript passed through one function and the
// selectors of its clicks through another. All else stays as it was typed.
func (t *Test) Rewrite(text string, code, selector func(string) string) string {
	lines := strings.Split(text, "\n")
	for _, c := range t.commands {
		changed := c.text
		switch c.verb {
		case "expect", "within", "eval", "print":
			changed = code(c.text)
		case "click":
			changed = selector(c.text)
		}
		if line := lines[c.line-1]; changed != c.text {
			at := strings.Index(line, c.text)
			if c.verb != "click" { // code runs to the line's end
				at = strings.LastIndex(line, c.text)
			}
			lines[c.line-1] = line[:at] + changed + line[at+len(c.text):]
		}
	}
	return strings.Join(lines, "\n")
}
