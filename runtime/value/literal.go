package value

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func (p *parser) number() Value {
	text, start, end := p.text, p.i, p.i+1
	for end < len(text) && (isDigit(text[end]) || text[end] == '.' || text[end]|0x20 == 'e' || text[end] == '-' || text[end] == '+') {
		end++
	}
	v, ok := ParseNumber(text[start:end])
	p.i = end
	if !ok && end == len(text) {
		p.truncated()
	} else if !ok {
		p.fail(start, fmt.Sprintf("%s is not a number", Str(text[start:end])), "")
	}
	return v
}

// ParseNumber reads a decimal number. One that a float cannot give back, such as 1e999
// or a whole number of twenty digits, remembers its spelling.
func ParseNumber(text string) (v Value, ok bool) {
	if n, ok := shortNumber(text); ok {
		return Num(n), true
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || strings.Trim(text, "0123456789+-.eE") != "" {
		return Value{}, false
	}
	sign, digits := "", strings.TrimLeft(text, "+-0")
	if n < 0 {
		sign = "-"
	}
	whole := strings.Trim(digits, "0123456789") == ""
	if math.IsInf(n, 0) || whole && n != 0 && sign+digits != FormatNumber(n) && sign+digits != strconv.FormatFloat(n, 'f', -1, 64) {
		if digits[0] == '.' {
			digits = "0" + digits
		}
		return Spelled(n, sign+strings.NewReplacer(".e", "e", ".E", "E").Replace(strings.TrimSuffix(digits, "."))), true
	}
	return Num(n), true
}

// shortNumber reads plain decimals of up to 15 digits, for which one division is exact.
func shortNumber(text string) (float64, bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if len(digits) == 0 || len(digits) > 15 {
		return 0, false
	}
	var whole, scale int64
	for i := range len(digits) {
		switch c := digits[i]; {
		case isDigit(c):
			whole, scale = whole*10+int64(c-'0'), scale*10
		case c == '.' && scale == 0 && i > 0:
			scale = 1
		default:
			return 0, false
		}
	}
	if negative {
		whole = -whole
	}
	return float64(whole) / float64(max(scale, 1)), true
}

func (p *parser) quoted() string {
	text, size := Unquote(p.text[p.i:])
	if size > 0 {
		p.i += size
		return text
	}
	if strings.Contains(strings.TrimRight(p.text[p.i:], "\r\n"), "\n") {
		p.fail(p.i, "this text has no closing quote on its line", `write a line break as \n, and a backslash as \\`)
	} else {
		p.truncated()
	}
	return ""
}

// Unquote reads the quoted text that source starts with, and returns it with the number of
// bytes that it took. That is 0 if the opening quote is not matched on the same line.
func Unquote(source string) (text string, size int) {
	quote, escaped := source[0], false
	for i := 1; i < len(source); i++ {
		switch c := source[i]; {
		case c == quote && escaped:
			return unescape(source[1:i], quote), i + 1
		case c == quote:
			return source[1:i], i + 1
		case c == '\\':
			escaped = true
			i++
		case c == '\n':
			return "", 0
		}
	}
	return "", 0
}

func unescape(text string, quote byte) string {
	out := make([]byte, 0, len(text))
	for {
		before, rest, found := strings.Cut(text, `\`)
		if out = append(out, before...); !found {
			return string(out)
		}
		if i := strings.IndexByte(`nrtbf\/"`, rest[0]); i >= 0 {
			out, text = append(out, "\n\r\t\b\f\\/\""[i]), rest[1:]
		} else if rest[0] == quote {
			out, text = append(out, quote), rest[1:]
		} else if r, ok := codeUnit(rest); ok {
			out, text = appendUnit(out, r, rest[5:])
		} else {
			out, text = append(out, '\\'), rest
		}
	}
}

// codeUnit reads the "u00e9" that follows a backslash.
func codeUnit(text string) (rune, bool) {
	if len(text) < 5 || text[0] != 'u' {
		return 0, false
	}
	n, err := strconv.ParseUint(text[1:5], 16, 16)
	return rune(n), err == nil
}

// appendUnit appends a UTF-16 code unit, joined with its other half if rest starts with that.
func appendUnit(out []byte, r rune, rest string) ([]byte, string) {
	if after, ok := strings.CutPrefix(rest, `\`); ok && utf16.IsSurrogate(r) {
		if low, ok := codeUnit(after); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
			r, rest = utf16.DecodeRune(r, low), after[5:]
		}
	}
	return utf8.AppendRune(out, r), rest
}

// AppendQuoted appends text in double quotes, escaping only what JSON needs escaped.
func AppendQuoted(out []byte, text string) []byte {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	out = append(out, '"')
	start := 0
	for i := range len(text) {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		out, start = append(out, text[start:i]...), i+1
		if k := strings.IndexByte("\n\r\t\\\"", c); k >= 0 {
			out = append(out, '\\', `nrt\"`[k])
		} else {
			out = fmt.Appendf(out, `\u%04x`, c)
		}
	}
	return append(append(out, text[start:]...), '"')
}
