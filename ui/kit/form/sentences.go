package form

import (
	"cmp"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/script"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// This file tells the picker where an Env's sentences stand.

func (e *Env) sentences() sentence.Scope {
	s := sentence.Scope{Scope: e.scope(), Suggest: e.likelyTexts}
	if e.Parties != nil {
		s.Parties = slices.DeleteFunc(e.Parties(), func(name string) bool { return name == "item" && s.Types[name] != nil })
	}
	if e.Editor != nil {
		s.Others = e.nameable()
		if e.Holder != 0 {
			s.Own = e.Editor.Thing(e.Holder)
		}
		if r, by := e.repeated(s); by != nil && !slices.Contains(s.Locals, "item") {
			s.Scope = sentence.Naming(sentence.Naming(s.Scope, "index", field.Integer("index", 0, "")), "item", r.Item)
		}
	}
	return s
}

// nameable returns the Things on show, and after those of a blueprint, the Things of the scene that it was opened from.
func (e *Env) nameable() []*world.Thing {
	things := e.Editor.World().Things()[1:]
	if e.Editor.EditingBlueprint() == "" {
		return things
	}
	return slices.Concat(things, e.Editor.Tab().SceneWorld().Things()[1:])
}

// repeated returns what a repeater gives to the blueprint that is being edited, and its Thing, which is nil if there is none.
func (e *Env) repeated(s sentence.Scope) (none sentence.Repeated, by *world.Thing) {
	blueprint := e.Editor.EditingBlueprint()
	if blueprint == "" {
		return none, nil
	}
	for _, t := range e.Editor.Tab().SceneWorld().Things() {
		for _, in := range t.Instances() {
			if in.Definition().ItemOf == nil {
				continue
			}
			if r, isOf := s.Repeated(in.Values(), blueprint); isOf {
				return r, t
			}
		}
	}
	return none, nil
}

// firstRepeat returns item and index as the first instance of the blueprint that is being edited would have them, or absent.
func (e *Env) firstRepeat() value.Value {
	if e.Editor == nil || slices.Contains(e.scope().Locals, "item") {
		return value.Value{}
	}
	r, by := e.repeated(sentence.Scope{Scope: e.scope()})
	if r.Source != "" {
		r.Items, _ = script.Peek(by, r.Source, script.Scope{Registry: e.scope().Registry}, value.Value{}) // if it fails, there is no first item
	}
	if r.Items.Kind() != value.KindList || r.Items.Len() == 0 {
		return value.Value{}
	}
	return value.Record(value.M("item", r.Items.Item(0)), value.M("index", value.Int(0)))
}

// say returns an expression's sentence, and reports whether it has one.
func (e *Env) say(source string) (string, bool) {
	t, ok := sentence.Read(source)
	if !ok {
		return "", false
	}
	near := *e
	if !strings.Contains(source, "+") && e.Scope.Registry != nil { // only adding and joining are told apart by the types of names
		near.Within = nil
	}
	return sentence.Scope{Scope: near.scope()}.Say(t), true
}

// Words returns an authored value for people to read: an expression as its sentence, and a ref by GUID as a name.
func (e *Env) Words(v value.Value) string {
	if source, computed := field.Expression(v); computed {
		if said, ok := e.say(source); ok {
			return said
		}
	}
	return cmp.Or(e.NameOf(v.Str()), v.Str(), v.String())
}

// sayTemplate returns a text with the sentence of each {expression} in its braces, or "" if none has one.
func (e *Env) sayTemplate(text string) string {
	var words strings.Builder
	spoken := false
	for {
		before, source, after, found := field.CutTemplate(text)
		if words.WriteString(before); !found {
			break
		}
		said, ok := e.say(source)
		words.WriteString("{" + cmp.Or(said, source) + "}")
		text, spoken = after, spoken || ok
	}
	if !spoken {
		return ""
	}
	return words.String()
}

// subject returns the Thing that code would run on: the Holder, one that has the component, or else the scene.
func (e *Env) subject(def *world.Definition) *world.Thing {
	w := e.Editor.World()
	if t := e.Editor.Thing(e.Holder); e.Holder != 0 && t != nil {
		return t
	}
	if i := slices.IndexFunc(w.Things(), func(t *world.Thing) bool { return def != nil && t.Component(def.ID) != nil }); i >= 0 {
		return w.Things()[i]
	}
	return w.Scene()
}

// peek returns what an expression gives now, for people to read, or "" if it cannot be worked out here.
// Known is what firstRepeat gave.
func (e *Env) peek(source string, scope script.Scope, known value.Value) string {
	if e.Editor == nil {
		return ""
	}
	t := e.subject(scope.Definition)
	switch v, err := script.Peek(t, source, scope, known); {
	case err != nil, v.Num() != v.Num():
		return ""
	case v.Kind() == value.KindThing && t.World().Thing(v.Thing()) != nil:
		return t.World().Thing(v.Thing()).Title()
	case v.Kind() == value.KindList:
		return Count(v.Len(), "item")
	default:
		return sentence.Spoken(Live(t.World(), v))
	}
}

// likelyTexts lists the texts that a type suggests.
func (e *Env) likelyTexts(spec *field.Spec) (texts []string) {
	switch {
	case e.Editor == nil:
	case spec.Type == field.TypeKey:
		return slices.Concat(e.inputs(), field.Keys())
	case spec.Type == field.TypeBlueprint:
		return e.blueprints()
	case spec.Type == field.TypeSelector:
		for _, c := range e.selectors("") {
			texts = append(texts, c.Name)
		}
		return append(texts, e.typesInUse()...)
	case spec.Names == "table":
		return e.Editor.Doc.Tables().Names
	case spec.Table != "":
		return e.rowIDs(spec.Table, "")
	case spec.Names == "component":
		for _, def := range ByCategory(e.Editor.Doc.Registry()) {
			if !def.Always {
				texts = append(texts, def.ID)
			}
		}
	}
	return texts
}

// forEachOf returns the Env of an expression that is worked out for each item of a list.
func (e *Env) forEachOf(list func() string) *Env {
	inner := *e
	inner.Within = func() script.Scope {
		s := e.scope()
		return sentence.Naming(s, sentence.It, sentence.ItemOf(sentence.Scope{Scope: s}.TypeOfSource(list())))
	}
	return &inner
}

// bindingControl edits text that is one {expression}, which a control reads and sets.
func bindingControl(r *Row) *control {
	c := entryControl(r, widgets.NewEntry(nil), "Choose…", r.typed)
	completing(c.entry, code, r.env.completeTemplate)
	bound := func() string {
		if _, source, _, found := field.CutTemplate(r.Value().Str()); found {
			return source
		}
		return r.Value().Str()
	}
	c.speak(r, bound, func() {
		q := question{env: r.env, want: anything(), anchor: c.entry, take: func(source string) { r.enter(value.Str("{" + source + "}")) }}
		if def := r.env.Component; def != nil {
			q.want, q.settable = cmp.Or(def.Fields.Get("value"), def.Fields.Get("items"), q.want), def.Event("changed") != nil
		}
		q.open(bound())
	})
	unbind := c.withButton(r, "close", "Bind it to nothing", func(*widgets.Button) { r.enter(value.Str("")) })
	c.after(func(v value.Value, mixed bool) { unbind.SetEnabled(mixed || v.Str() != "") })
	return c
}

// insertButton returns the button that adds a live value to the end of a Template.
func insertButton(r *Row) *widgets.Button {
	button := widgets.NewIconButton("variable", "Insert a value, which stays up to date", nil)
	button.OnTapped = func() {
		question{env: r.env, want: field.New("", field.TypeText, ""), anchor: button, take: func(source string) {
			text := r.coerced().Str()
			if strings.HasSuffix(text, ":") {
				text += " "
			}
			r.enter(value.Str(text + "{" + source + "}"))
		}}.open("")
	}
	return button
}

// speakTemplate makes the live values in a Template read as sentences while its entry is at rest.
func (c *control) speakTemplate(r *Row) {
	c.after(func(value.Value, bool) {
		said := ""
		if !r.mixed {
			said = r.env.sayTemplate(r.Value().Str())
		}
		c.entry.SetResting(said, theme.Text)
	})
}
