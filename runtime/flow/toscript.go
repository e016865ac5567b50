package flow

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/script"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
)

// stepsAsScript returns a script that does what some steps do, unless one has an error or waits.
func (s Scope) stepsAsScript(steps value.Value) (string, error) {
	if text, lone := s.loneScript(steps); lone {
		return text, nil
	}
	if err := s.checkSteps(steps); err != nil {
		return "", err
	}
	if s.holds(steps, verbWait) {
		return "", errors.New("it runs to its end at once, so it cannot wait")
	}
	return s.write(steps, steps.JSON()), nil
}

// write returns the JavaScript of some sound steps. Text is that of the whole body that they are in.
func (s Scope) write(steps value.Value, text string) string {
	w := writer{Scope: s, text: text}
	w.steps(steps)
	return strings.Join(append(w.hoisted, w.lines...), "\n")
}

// writer turns steps into lines of JavaScript.
type writer struct {
	Scope
	text           string // of all the steps, to find names that none of them uses
	hoisted, lines []string
	declared       []string
	depth, loops   int
}

func (w *writer) line(format string, args ...any) {
	w.lines = append(w.lines, strings.Repeat("  ", w.depth)+fmt.Sprintf(format, args...))
}

func (w *writer) block(steps value.Value) {
	w.depth++
	w.steps(steps)
	w.depth--
}

func (w *writer) steps(steps value.Value) {
	for _, step := range steps.Items() {
		for note := range strings.FieldsFuncSeq(step.Fold("comment").Str(), endsLine) {
			w.line("// %s", note)
		}
		f := w.Step(step)
		switch f.verb {
		case verbSet:
			w.line("%s = %s;", codeOf(f.key("path").Value), source(f.key("value")))
		case verbLet:
			w.let(f.local(), w.copied(f.key("value")))
		case verbRun:
			w.result(&f, w.call("run", &f))
		case verbCode:
			w.result(&f, f.writtenCode())
		case verbSwitch:
			w.among(&f)
		case verbBreak:
			w.line("break;")
		case verbTest, verbCheck:
			w.branch(&f)
		case verbLoop:
			w.loop(&f)
		case verbEmit:
			w.emit(&f)
		case verbScript:
			w.script(f.key("body").Value.Str())
		case verbReturn:
			if in := f.key("value"); in.Value.IsSet() {
				w.line("return %s;", source(in))
			} else {
				w.line("return;")
			}
		}
		w.Scope = w.knowing(&f, w.typeOf)
	}
}

// copied writes a value that is to be named. A step's name holds a copy of a list or a record, where a script's would hold the same one.
func (w *writer) copied(in *Input) string {
	code := source(in)
	t, _ := sentence.Read(code)
	if t.Kind != sentence.Name && t.Kind != sentence.Member && t.Kind != sentence.Field {
		return code
	}
	_, calls := t.Find(func(part sentence.Term) bool { return part.Kind == sentence.Apply })
	switch spec := w.typeOf(in); {
	case spec.Type == field.TypeList:
		return code + "?.slice()"
	case !calls && (spec.Type == field.TypeVector || len(spec.Fields) > 0):
		return code + " && {..." + code + "}"
	}
	return code
}

// result writes some code, and names what it gives if the step does.
func (w *writer) result(f *Form, code string) {
	if name := f.local(); name != "" {
		w.let(name, code)
	} else {
		w.line("%s;", code)
	}
}

func endsLine(r rune) bool { return strings.ContainsRune("\n\r\u2028\u2029", r) }

// let declares a name where every later step can see it.
func (w *writer) let(name, source string) {
	bound := w.loops > 0 && (name == "item" || name == "index")
	switch seen := slices.ContainsFunc(append(slices.Clip(w.lines), source), wordPattern(name).MatchString); {
	case bound || slices.Contains(w.declared, name):
	case w.depth == 0 && !seen:
		w.declared = append(w.declared, name)
		w.line("let %s = %s;", name, source)
		return
	case seen: // until now the name may have meant one of the game's own
		w.declared, w.hoisted = append(w.declared, name), append(w.hoisted, fmt.Sprintf("let %s = ctx.%[1]s;", name))
	default:
		w.declared, w.hoisted = append(w.declared, name), append(w.hoisted, fmt.Sprintf("let %s;", name))
	}
	w.line("%s = %s;", name, source)
}

// wordPattern finds a name that is no property, key or text.
func wordPattern(name string) *regexp.Regexp {
	return regexp.MustCompile(`(^|[^\pL\pN_$.'"])` + regexp.QuoteMeta(name) + `($|[^\pL\pN_$:])`)
}

func (w *writer) branch(f *Form) {
	if f.verb == verbTest {
		w.line("if (%s) {", closed(codeOf(f.key("test").Value)))
	} else if not, _ := notSpec.Coerce(f.key("not").Value); not.Bool() {
		w.line("if (!%s) {", w.call("check", f))
	} else {
		w.line("if (%s) {", w.call("check", f))
	}
	w.block(f.record.Fold("then"))
	if otherwise := f.record.Fold("else"); otherwise.Len() > 0 {
		w.line("} else {")
		w.block(otherwise)
	}
	w.line("}")
}

// unused returns a name that no step mentions and no other loop has.
func (w *writer) unused(stem string) string {
	name := stem
	for n := 2; slices.Contains(w.declared, name) || wordPattern(name).MatchString(strings.ReplaceAll(w.text, `"`, " ")); n++ {
		name = stem + strconv.Itoa(n)
	}
	w.declared = append(w.declared, name)
	return name
}

func (w *writer) loop(f *Form) {
	if !f.counts() {
		w.line("while (%s) {", closed(codeOf(f.Inputs[0].Value)))
		w.block(f.record.Fold("do"))
		w.line("}")
		return
	}
	in, counter := &f.Inputs[0], w.unused("i")
	_, computed := field.Expression(in.Value)
	if f.Kind == "repeat" {
		count := source(in)
		if computed {
			name := w.unused("count")
			w.line("const %s = Math.round(%s);", name, count)
			count = name
		}
		w.line("for (let %[1]s = 0; %[1]s < %[2]s; %[1]s++) {", counter, count)
		w.line("  let index = %[1]s, item = %[1]s;", counter)
	} else {
		list := w.unused("list")
		if computed {
			w.line("let %s = %s;", list, source(in))
			w.line("%[1]s = typeof %[1]s === 'string' ? %[2]s(%[1]s) : [].concat(%[1]s ?? []);", list, w.given("findAll"))
		} else {
			w.line("const %s = %s(%s);", list, w.given("findAll"), source(in))
		}
		w.line("for (let %[1]s = 0; %[1]s < %[2]s.length; %[1]s++) {", counter, list)
		w.line("  let index = %[1]s, item = %[2]s[%[1]s];", counter, list)
		if computed {
			w.line("  if (item?.alive === false) continue;")
		} else {
			w.line("  if (!item.alive) continue;")
		}
	}
	outer := w.types["item"]
	w.Scope, w.loops = w.typed("item", itemOf(f, w.typeOf(in))), w.loops+1
	w.block(f.record.Fold("do"))
	w.Scope, w.loops = w.typed("item", outer), w.loops-1
	w.line("}")
}

func (w *writer) emit(f *Form) {
	if sendsToAll(f.record) {
		w.line("%s.runEvent(%s%s);", w.given("runtime"), script.Quote(f.topic), w.members(f))
	} else {
		w.line("%s(%s%s);", w.given("emit"), script.Quote(strings.TrimSpace(f.key("event").Value.Str())), w.members(f))
	}
}

var (
	leaves   = regexp.MustCompile(`\b(return|var)\b`)
	declares = regexp.MustCompile(`\b(let|const|function|class)\b`)
)

// script writes a script step so that its declarations and its return stay its own.
func (w *writer) script(body string) {
	open, end := "{", "}"
	if leaves.MatchString(body) {
		open, end = "(() => {", "})();"
	} else if trimmed := strings.TrimSpace(body); !declares.MatchString(body) && !strings.ContainsAny(body, "\n/") && startsWord.MatchString(trimmed) {
		w.line("%s;", strings.TrimSuffix(trimmed, ";"))
		return
	}
	w.line("%s", open)
	if strings.Contains(body, "`") || strings.Contains(body, "\\\n") { // indenting could change its text
		w.lines = append(w.lines, body)
	} else {
		for line := range strings.SplitSeq(body, "\n") {
			w.line("  %s", line)
		}
	}
	w.line("%s", end)
}

var (
	startsWord  = regexp.MustCompile(`^[\pL_$]`)
	plainTarget = regexp.MustCompile(`^(thing|target|source|item)$`)
)

// given spells one of the names that every script has, so that no value of that name hides it.
func (w *writer) given(name string) string {
	if strings.Contains(w.text, `"name":"`+name+`"`) || strings.Contains(w.text, `"as":"`+name+`"`) {
		return "ctx." + name
	}
	return name
}

// call writes a run or a check, on the Form's target.
func (w *writer) call(function string, f *Form) string {
	arguments := fmt.Sprintf("(%s, %s%s)", script.Quote(f.Component.ID), script.Quote(f.action.Name), w.members(f))
	target := f.key("target")
	switch on := source(target); {
	case isBlank(target.Value):
		return w.given(function) + arguments
	case plainTarget.MatchString(on):
		return on + "?." + function + arguments
	default:
		return w.given("find") + "(" + on + ")?." + function + arguments
	}
}

// members writes the parameters or the payload that are set, as a last argument.
func (w *writer) members(f *Form) string {
	var parts []string
	for i := range f.Inputs {
		if in := &f.Inputs[i]; in.group != "" && (!in.Value.IsNil() || in.Value.IsSet() && in.Loose) {
			text := source(in)
			if f.verb == verbEmit && in.Spec.Type == field.TypeRef {
				text = w.given("find") + "(" + text + ")"
			}
			parts = append(parts, script.Key(in.Spec.Name)+": "+text)
		}
	}
	if parts == nil {
		return ""
	}
	return ", {" + strings.Join(parts, ", ") + "}"
}

// source writes an input's value, with its expressions in their places.
func source(in *Input) string {
	constant, formulas, _ := authored(in)
	return literal(constant, nil, formulas)
}

func literal(v value.Value, path []string, formulas []field.Formula) string {
	if i := slices.IndexFunc(formulas, func(f field.Formula) bool { return slices.EqualFunc(f.Path, path, strings.EqualFold) }); i >= 0 {
		return closed(strings.TrimSpace(formulas[i].Source))
	}
	var parts []string
	switch v.Kind() {
	case value.KindList:
		for i, item := range v.Items() {
			parts = append(parts, literal(item, append(path, strconv.Itoa(i)), formulas))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case value.KindRecord:
		for _, m := range v.Members() {
			parts = append(parts, script.Key(m.Key)+": "+literal(m.Value, append(path, m.Key), formulas))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return script.Literal(v)
}

// closed makes an expression safe to put among others: a comment must not swallow what follows,
// nor a comma split it.
func closed(expression string) string {
	expression = strings.TrimRight(expression, "; \t\n")
	if strings.Contains(expression, "//") {
		return "(" + expression + "\n)"
	}
	depth := 0
	for _, r := range expression {
		switch r {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case ',':
			if depth <= 0 {
				return "(" + expression + ")"
			}
		}
	}
	return expression
}
