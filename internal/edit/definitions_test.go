package edit

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

const poisoned = `{'variables': {'total': 0}, 'projectComponents': [
	{'id': 'poison', 'requires': ['health'], 'fields': {'rate': {'type': 'number', 'default': 2}},
	 'events': {'cured': {'payload': {'left': 'number'}}},
	 'actions': {'cure': {'params': {'bonus': 'number'}, 'steps': [{'op': 'emit', 'event': 'cured', 'payload': {'left': '=self.rate + params.bonus'}}, {'op': 'set', 'path': 'self.rate', 'value': 0}]}},
	 'conditions': {'active': {'body': 'return self.rate > 0'}},
	 'onTick': {'body': 'run(\'health\', \'damage\', {amount: self.rate})'}},
	{'id': 'medic', 'requires': ['poison'], 'handlers': {'poison.cured': {'body': 'vars.total += event.left + get(\'poison\').rate'}}}],
	'blueprints': [{'id': 'rat', 'object': {'components': [{'type': 'poison', 'fields': {'rate': 3}}], 'children': [{'name': 'tail', 'components': [{'type': 'poison'}]}]}}],
	'objects': [{'name': 'rat', 'blueprint': 'rat', 'overrides': [{'part': '#tail', 'components': [{'type': 'poison', 'fields': {'rate': 4}}]}]},
	{'name': 'hero', 'components': [{'type': 'poison', 'fields': {'rate': 1.5}}, {'type': 'medic'}, {'type': 'collider', 'fields': {'with': 'Poison#rat'}}],
	 'flow': {'nodes': [{'id': 'tick', 'kind': 'event', 'event': 'game.tick'}, {'id': 'if', 'kind': 'componentCondition', 'component': 'poison', 'condition': 'active'},
		{'id': 'n', 'kind': 'value', 'value': '=get(\'poison\').rate'}, {'id': 'cure', 'kind': 'componentAction', 'component': 'poison', 'action': 'cure'}],
		'wires': [{'from': 'tick', 'to': 'if'}, {'from': 'if.true', 'to': 'cure'}, {'from': 'n.value', 'to': 'cure.bonus'}]}}]}`

func TestRenamesCarryValuesAndUsesAlong(t *testing.T) {
	for _, r := range []record.Rename{
		{Kind: record.RenameField, In: "poison", From: "rate"}, {Kind: record.RenameAction, In: "poison", From: "cure"},
		{Kind: record.RenameCondition, In: "poison", From: "active"}, {Kind: record.RenameEvent, In: "poison", From: "cured"},
		{Kind: record.RenameActionParam, In: "poison", Of: "cure", From: "bonus"}, {Kind: record.RenamePayload, In: "poison", Of: "cured", From: "left"},
		{Kind: record.RenameComponent, From: "poison"}, {Kind: record.RenameVariable, From: "total"},
	} {
		t.Run(string(r.Kind), func(t *testing.T) {
			d := newDesk(t, poisoned)
			first := d.text()
			if r.To = "other"; r.Kind == record.RenameVariable {
				must(t, d.Doc.RenameVariable(r.From, r.To))
			} else {
				must(t, d.Doc.Components.Rename(r))
			}
			d.wantProblems()
			d.want(`editor.play(2); [findAll('Health').map(t => t.get('health').hp), Object.values(vars)]`, `[[24,22,28.5],[4.5]]`)
			d.Stop()
			d.wantWarning("")
			if r.Kind == record.RenameComponent {
				d.wantSaved("objects.1.components.2.fields.with", `'Other#rat'`)
			}
			if d.Undo(); d.text() != first {
				t.Error("one undo does not take it back")
			}
		})
	}
}

func TestARenameThatCannotBeMadeIsRefused(t *testing.T) {
	d := newDesk(t, poisoned)
	d.do(`editor.define({id: 'odd', onTick: {body: "let key = 'rate'\nlog(get('poison')[key])"}})`)
	d.refuse(`editor.renameField('poison', 'rate', 'speed')`, "odd")
	d.do(`editor.undo(); editor.renameField('poison', 'rate', 'speed')`)
	d.refuse(`editor.renameField('poison', 'sped', 'x')`, `try "speed"`)
	d.refuse(`editor.renameField('poison', 'speed', 'Bad name')`, "not a valid name")
	d.refuse(`editor.renameField('health', 'hp', 'life')`, "built-in")
	d.refuse(`editor.renameComponent('poison', 'medic')`, "already")
	d.refuse(`editor.renameComponent('poison', 'action')`, "MMS")
}

func (d *desk) definitionWith(path string, v value.Value) value.Value {
	return d.Doc.Components.List()[0].Record.WithAt(strings.Split(path, "."), v)
}

func TestABrokenDefinitionLosesNoValue(t *testing.T) {
	for path, broken := range map[string]string{"onTick.body": "self.rate +", "fields.rate.type": "nope"} {
		d := newDesk(t, poisoned)
		good := d.Doc.Components.List()[0].Record
		must(t, d.Doc.Components.Set("poison", "Edit", d.definitionWith(path, value.Str(broken))))
		if d.reopen(); len(d.Doc.Components.Problems("poison")) == 0 {
			t.Errorf("%s: no problem is reported", path)
		}
		must(t, d.Doc.Components.Set("poison", "Edit", good))
		d.wantProblems()
		d.want(`findAll('Poison').map(t => t.get('poison').rate)`, `[3,4,1.5]`)
	}
}

func TestALossyTypeChangeWarnsAndKeepsTheValues(t *testing.T) {
	d := newDesk(t, poisoned)
	for kind, want := range map[string]int{"string": 0, "integer": 1, "vector": 3} {
		spec := value.Record(value.M("type", value.Str(kind)))
		if losses := d.Doc.Components.Losses("poison", d.definitionWith("fields.rate", spec)); len(losses) != want {
			t.Errorf("to %s loses %v", kind, losses)
		}
	}
	must(t, d.Doc.Components.Define(d.definitionWith("fields.rate.type", value.Str("integer"))))
	d.wantWarning("hero, poison.rate: 1.5 would become 2")
	d.wantSaved("objects.1.components.0.fields.rate", `1.5`)
}

func TestDeletingAParameterFlagsItsWire(t *testing.T) {
	d := newDesk(t, poisoned)
	must(t, d.Doc.Components.Set("poison", "Edit", d.definitionWith("actions.cure", data(t, `{'steps': []}`))))
	d.wantProblems("bonus")
	d.Undo()
	d.wantProblems()
}

func TestANewVersionMigratesThingsAndBlueprints(t *testing.T) {
	d := newDesk(t, poisoned)
	d.undoable(`editor.define({id: 'poison', version: 2, fields: {dps: 'number'}, migrate: {1: {body: 'if (self.rate) self.dps = self.rate * 10; delete self.rate'}}})`)
	d.want(`findAll('Poison').map(t => t.get('poison').dps)`, `[30,40,15]`)
}

func TestDefineRefusesWhatCannotBeRegistered(t *testing.T) {
	d := newDesk(t, poisoned)
	d.refuse(`editor.define({id: 'Bad id'})`, "Bad id")
	d.refuse(`editor.define({id: 'poison', requires: ['medic']})`, "cycle")
	d.refuse(`editor.define({})`, "with an id")
}

func TestUndefineSaysWhoUsedItAndKeepsTheirData(t *testing.T) {
	d := newDesk(t, poisoned)
	users := strings.Join(mapped(d.Doc.Components.Users("poison"), Use.String), "\n")
	for _, want := range []string{"blueprint rat", "tail", "hero, flow, node cure", "medic.requires", "collider.with"} {
		if !strings.Contains(users, want) {
			t.Errorf("%s is not among\n%s", want, users)
		}
	}
	file := filepath.Join(t.TempDir(), "poison.component.json")
	must(t, d.Doc.Components.Export("poison", file))
	if _, err := d.Doc.Components.Import(file, false); !errors.Is(err, ErrReplaces) {
		t.Errorf("importing it again gives %v", err)
	}
	d.undoable(`editor.undefine('poison')`)
	d.wantWarning("poison is deleted, and was used in")
	d.reopen()
	d.want(`findAll('Poison')`, `[]`)
	_, err := d.Doc.Components.Import(file, false)
	must(t, err)
	d.want(`findAll('Poison').map(t => t.get('poison').rate)`, `[3,4,1.5]`)
}

func TestRenamingAFieldOverAKeptValueIsRefused(t *testing.T) {
	d := newDesk(t, `{'projectComponents': [{'id': 'p', 'fields': {'n': 'number'}}], 'objects': [{'components': [{'type': 'p', 'fields': {'n': 1, 'M': 5}}]}]}`)
	d.refuse(`editor.renameField('p', 'n', 'm')`, "test.scene.json:1")
}
