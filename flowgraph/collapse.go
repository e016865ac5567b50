package flowgraph

import (
	"errors"
	"fmt"
	"slices"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

// askCollapse asks for a name, and then puts one action in the place of the selection.
func (p *Panel) askCollapse() {
	id, whose := p.collapseTarget()
	cut, err := newCut(p.board, p.withContents(p.selected()), p.subject.component == "")
	if _, origin := p.ed.Doc.Scene().Blueprint(p.ed.BlueprintOf(p.subject.thing)); origin != "" && p.source.inherited == edit.Inherited {
		err = errors.New("this flow belongs to a blueprint in another file: open the blueprint first")
	}
	if p.ed.Playing() {
		err = errors.New("stop the game first")
	}
	if err != nil {
		p.report(fmt.Errorf("these nodes cannot become an action: %w", err))
		return
	}
	widgets.Prompt(widgets.CanvasOf(p.sheet), "Collapse into an action", "The nodes become an action of "+whose+
		", and one node that runs it takes their place. Name it, such as take damage.", "", "Collapse", func(text string) error {
		name, err := form.NameFrom(text)
		if err == nil {
			err = form.Reason(p.collapse(cut, id, name))
		}
		return err
	})
}

// collapseTarget returns the component that gets the action: the graph's own, or one named after the flow's Thing.
func (p *Panel) collapseTarget() (id, words string) {
	if p.subject.component != "" {
		return p.subject.component, "this component"
	}
	id, err := form.NameFrom(p.subject.owner(p.ed).title(p.ed) + " actions")
	if err != nil {
		id = "ownActions"
	}
	return id, "the component " + field.Title(id) + ", which this Thing gets"
}

func (p *Panel) collapse(c *cut, id, name string) error {
	record := subject{component: id}.definition(p.ed).Record.Or(value.Record(value.M("id", value.Str(id))))
	if record.At("actions", name).IsSet() {
		return fmt.Errorf("%s has an action %s already", field.Title(id), name)
	}
	graph := form.FreeName(name, record.Fold("graphs").Keys())
	action := value.Record(value.M("kind", value.Str("graph")), value.M("graph", value.Str(graph)))
	if c.params.Len() > 0 {
		action = action.With("params", c.params)
	}
	record = record.WithAt([]string{"actions", name}, action).WithAt([]string{"graphs", graph}, c.body)
	rest, call := c.rest(id, name)
	p.sheet.steer(p.sheet.camera())
	err := p.ed.Do("Collapse into "+name, func() error {
		if err := p.ed.Doc.Components.Set(id, "", record); err != nil {
			return err
		}
		for _, d := range p.ed.Doc.Components.Problems(id) {
			if d.Severity == diag.Error && (d.Member == "graphs."+graph || d.Member == "actions."+name) {
				return d
			}
		}
		if p.subject.component == "" && !slices.Contains(p.source.attached, id) {
			if err := p.ed.Attach([]edit.ID{p.subject.owner(p.ed).thing}, id, value.Value{}); err != nil {
				return err
			}
		}
		return p.subject.write(p.ed, "", rest)
	})
	if p.reload(false); err == nil {
		p.selectKeys(call)
	}
	return err
}
