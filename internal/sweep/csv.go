package sweep

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"diorama/runtime/value"
)

// WriteCSV writes a heading, and a row for each Point.
func (s *Sweep) WriteCSV(out io.Writer, points []Point) error {
	var heading []string
	for _, axis := range s.plan.Axes {
		heading = append(heading, asText(axis.Path))
	}
	heading = append(heading, "runs", "unfinished")
	for _, m := range s.plan.Measures {
		heading = append(heading, asText(m.Name), asText(m.Name+" low"), asText(m.Name+" high"))
	}
	rows := [][]string{heading}
	for _, p := range points {
		var row []string
		for _, v := range p.Values {
			if row = append(row, v.JSON()); v.Kind() == value.KindString {
				row[len(row)-1] = asText(v.Str())
			}
		}
		row = append(row, strconv.Itoa(len(p.Runs)), strconv.Itoa(p.Unfinished))
		for _, e := range p.Estimates {
			row = append(row, cell(e.Mean, e.Count > 0), cell(e.Low, e.HasInterval), cell(e.High, e.HasInterval))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(out).WriteAll(rows)
}

func cell(n float64, known bool) string {
	if !known {
		return ""
	}
	return value.FormatNumber(rounded(n, 10))
}

// asText puts an apostrophe before what a spreadsheet would take for a formula, a number or a date.
func asText(text string) string {
	if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " ")); strings.ContainsRune("=+-@\t\r\n", first) || unicode.IsDigit(first) {
		return "'" + text
	}
	return text
}
