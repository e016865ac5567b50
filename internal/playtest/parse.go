// Package playtest reads, runs and writes play-tests: a recorded or typed play, with its expectations.
package playtest

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"diorama/internal/launch"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/ref"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

// Extension ends the name of every play-test.
const Extension = ".playtest"

// version is that of the play-tests that are written, and the newest that is read. A test that states none is version 1.
const version = 1

// maxTicks is a day of play. More in one command is surely a slip.
const maxTicks = 24 * 3600 * 60

// Test is a play-test that has been read.
type Test struct {
	Path  string
	Scene string // a path from the working folder, or "example:NAME"
	Seed  uint64
	Game  string // in a player's report, the id of the project; see Locate

	named    string // the scene, as the test spells it
	saved    slots
	commands []command
}

// command is one line of a test.
type command struct {
	line   int
	verb   string
	ticks  int
	text   string // a key, a ref, a path or JavaScript
	at     geom.Vec
	player int
	amount float64
}

// verbs says how each command's words are read and what it does.
var verbs = map[string]struct {
	read func(c *command, rest string) error
	run  func(r *runner, c command) error
}{
	"wait":       {readTicks, (*runner).wait},
	"rewind":     {readTicks, (*runner).rewind},
	"hold":       {readKey, (*runner).hold},
	"release":    {readKey, (*runner).release},
	"press":      {readKey, (*runner).press},
	"type":       {readText, (*runner).typeText},
	"input":      {readText, (*runner).input},
	"axis":       {readAxis, (*runner).axis},
	"hash":       {readHash, (*runner).hash},
	"point":      {readPoint, (*runner).point},
	"click":      {readClick, (*runner).click},
	"expect":     {readCode, (*runner).expect},
	"within":     {readWithin, (*runner).expect},
	"reach":      {readWithin, (*runner).reach},
	"toward":     {readCode, (*runner).toward},
	"sparing":    {readCode, (*runner).sparing},
	"eval":       {readCode, (*runner).eval},
	"print":      {readCode, (*runner).print},
	"screenshot": {readWord("a file"), (*runner).screenshot},
}

// headings are the commands that come before all others.
var headings = []string{"scene", "seed", "version", "game", "saved"}

// Read reads a play-test from disk. An error is a Diagnostic with its line.
func Read(path string) (*Test, error) {
	text, err := scene.ReadText(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse reads the text of the play-test at a path.
func Parse(path, text string) (*Test, error) {
	t := &Test{Path: path, Seed: 1, saved: slots{}}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		if err := t.add(i+1, line); err != nil {
			return nil, diag.From(err, diag.Place{File: path, Line: i + 1})
		}
	}
	if t.Scene == "" {
		return nil, diag.Errorf(diag.Place{File: path, Line: 1}, `a play-test starts with "scene PATH"`)
	}
	return t, nil
}

func firstWord(text string) (word, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

func (t *Test) add(line int, text string) error {
	word, rest := firstWord(text)
	c := command{line: line, verb: strings.ToLower(word)}
	if slices.Contains(headings, c.verb) {
		return t.heading(c, rest)
	}
	verb, ok := verbs[c.verb]
	switch {
	case value.IsConflictMark(word):
		return fmt.Errorf("a merge-conflict mark; resolve the conflict first")
	case !ok:
		return diag.Unknown("a play-test", "command", word, append(slices.Sorted(maps.Keys(verbs)), headings...))
	}
	if err := verb.read(&c, rest); err != nil {
		return fmt.Errorf("%s %w", c.verb, err)
	}
	t.commands = append(t.commands, c)
	return nil
}

func (t *Test) heading(c command, rest string) (err error) {
	if len(t.commands) > 0 || c.verb == "scene" && t.Scene != "" {
		return fmt.Errorf("%s comes once, before the other commands", c.verb)
	}
	switch number := unquoted(uncommented(rest)); c.verb {
	case "seed":
		if t.Seed, err = strconv.ParseUint(number, 10, 64); err != nil {
			return fmt.Errorf("seed needs a whole number, 0 or more, not %q", number)
		}
		return nil
	case "version":
		return checkVersion(number)
	case "game":
		return t.readGame(rest)
	case "saved":
		return t.readSaved(rest)
	}
	if err := readWord("a path")(&c, rest); err != nil {
		return fmt.Errorf("scene %w", err)
	}
	if t.Scene, t.named = c.text, c.text; !strings.HasPrefix(c.text, launch.ExamplePrefix) {
		t.Scene = t.beside(c.text)
	}
	return nil
}

func checkVersion(text string) error {
	stated, err := strconv.Atoi(text)
	if err != nil || stated < 1 {
		return fmt.Errorf("version needs a whole number, such as %d, not %q", version, text)
	}
	if stated > version {
		d := diag.Errorf(diag.Place{}, "the file is version %d, but this Diorama reads play-tests up to version %d", stated, version)
		d.Hint = "run it with a newer Diorama"
		return d
	}
	return nil
}

// beside returns the path of a file that the test names.
func (t *Test) beside(name string) string {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(t.Path), name)
}

// uncommented drops a "//" comment that follows the words of a command.
func uncommented(text string) string {
	for i := range len(text) {
		if strings.HasPrefix(text[i:], "//") && (i == 0 || text[i-1] == ' ' || text[i-1] == '\t') {
			return strings.TrimSpace(text[:i])
		}
	}
	return text
}

func unquoted(text string) string {
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		return text[1 : n-1]
	}
	return text
}

func readWord(wanted string) func(*command, string) error {
	return func(c *command, rest string) error {
		if c.text = unquoted(uncommented(rest)); c.text == "" {
			return fmt.Errorf("needs %s", wanted)
		}
		return nil
	}
}

func readTicks(c *command, rest string) (err error) {
	rest = unquoted(uncommented(rest))
	if c.ticks, err = strconv.Atoi(rest); err != nil || c.ticks < 0 || c.ticks > maxTicks {
		return fmt.Errorf("needs a number of ticks from 0 to %d, not %q", maxTicks, rest)
	}
	return nil
}

func readCode(c *command, rest string) error {
	if c.text = rest; uncommented(rest) == "" {
		return fmt.Errorf("needs some JavaScript")
	}
	return nil
}

func readWithin(c *command, rest string) error {
	ticks, code := firstWord(rest)
	if err := readTicks(c, ticks); err != nil {
		return err
	}
	return readCode(c, code)
}

var point = field.New("the point", field.TypeVector, "")

func readPoint(c *command, rest string) error {
	words := strings.Fields(uncommented(rest))
	if len(words) != 2 {
		return fmt.Errorf("needs X and Y, in view pixels")
	}
	at, err := point.Coerce(value.Strings([]string{unquoted(strings.TrimSuffix(words[0], ",")), unquoted(words[1])}))
	if err != nil {
		return fmt.Errorf("needs X and Y, in view pixels, but %w", err)
	}
	c.at = at.Vec()
	return nil
}

func readClick(c *command, rest string) error {
	if rest != "" && strings.ContainsRune("+-0123456789", rune(rest[0])) {
		return readPoint(c, rest)
	}
	if err := readWord("X and Y, or a Thing")(c, rest); err != nil {
		return err
	}
	if _, err := ref.Parse(c.text); err != nil {
		return fmt.Errorf("has a %w", err)
	}
	return nil
}

func (t *Test) has(verbs ...string) bool {
	return slices.ContainsFunc(t.commands, func(c command) bool { return slices.Contains(verbs, c.verb) })
}
