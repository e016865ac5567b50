package table

import (
	"regexp"
	"strconv"
	"strings"
)

// This file tells what a cell's text means.

var (
	// numeral matches digits with at most one decimal mark, or in groups of three.
	numeral = regexp.MustCompile(`^[-+−]?(\d+([.,]\d*)?|[.,]\d+|[1-9]\d{0,2}((,\d{3})+(\.\d+)?|(\.\d{3})+(,\d+)?|([ '’\x{a0}\x{202f}]\d{3})+([.,]\d+)?))([eE][-+]?\d{1,3})?$`)
	// eitherWay matches a numeral whose one mark may set off thousands or decimals.
	eitherWay = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}[.,]\d{3}$`)
	spacing   = strings.NewReplacer(" ", "", "'", "", "’", "", "\u00a0", "", "\u202f", "", "−", "-")
)

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isNumeral(text string) bool {
	return isDigits(text) || text != "" && strings.IndexByte("0123456789+-.,\xe2", text[0]) >= 0 && numeral.MatchString(text)
}

// isCode reports whether a numeral would lose something as a number, as 007 and a bar code of 16 digits do.
func isCode(text string) bool {
	return len(text) > 1 && text[0] == '0' && isDigits(text[1:2]) || len(text) > 15 && isDigits(text)
}

// decimalMark returns the mark that a numeral shows its writer to use for decimals, or 0 if it shows none.
func decimalMark(text string) byte {
	last := strings.LastIndexAny(text, ".,")
	switch {
	case last < 0 || eitherWay.MatchString(text):
		return 0
	case strings.IndexByte(text, text[last]) < last: // it comes twice, so it sets off thousands
		return '.' + ',' - text[last]
	}
	return text[last]
}

// numberOf reads a numeral whose decimals, if it does not show otherwise, follow a mark.
func numberOf(text string, mark byte) (n float64, finite bool) {
	if !isDigits(text) {
		if own := decimalMark(text); own != 0 {
			mark = own
		}
		text = strings.ReplaceAll(spacing.Replace(text), string(rune('.'+','-mark)), "")
	}
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return n, err == nil
}

// switches holds what people and their spreadsheets write for on and off.
var switches = map[string]bool{"true": true, "false": false, "yes": true, "no": false, "wahr": true, "falsch": false,
	"vrai": true, "faux": false, "verdadero": true, "verdadeiro": true, "falso": false}

func isSwitch(text string) bool {
	if len(text) > len("verdadeiro") {
		return false
	}
	_, known := switches[strings.ToLower(text)]
	return known
}

// startsFormula reports whether a spreadsheet would work a text out, or would once it has dropped some apostrophes.
func startsFormula(text string) bool {
	text = strings.TrimLeft(text, "'")
	return text != "" && strings.IndexByte("=+-@", text[0]) >= 0
}
