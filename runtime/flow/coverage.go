package flow

import (
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Site names a node or a step, alike in every World. Flows that are the same share their Sites.
type Site struct {
	Component, Member, Node string // as in diag.Place
	Flow                    uint64 // a digest of a Thing's flow; 0 in a component
}

// Cover has a function told of each node and step that runs in a World, at least the first time that it does.
// An event node runs only if its payload matches. The function must not change the World.
func Cover(w *world.World, ran func(Site)) { world.Local[traces](w).covered = ran }

func (r *run) cover(o *op) {
	if !o.ran {
		o.ran = true
		r.covered(r.program.site(o))
	}
}

func (p *program) site(o *op) Site { return Site{p.component, p.member, o.node, p.digest} }

// sites leaves out the nodes that only give a value, since running never comes to them.
func (p *program) sites() (sites []Site) {
	for _, o := range p.ops {
		if o.verb != verbValue {
			sites = append(sites, p.site(o))
		}
	}
	return sites
}

// FlowSites lists all that Cover could tell of in a Thing's flow.
func FlowSites(registry *world.Registry, flow value.Value) []Site {
	b, _ := Scope{Registry: registry}.Read(flow).compile()
	b.digest = meaning(flow).Hash()
	return b.sites()
}

// ComponentSites lists all that Cover could tell of in a project component's Steps and graphs.
func ComponentSites(registry *world.Registry, def *world.Definition) (sites []Site) {
	s := Scope{Registry: registry, Definition: def}
	for _, m := range membersOf(def.Record) {
		if kind, steps := Body(m.record); kind == "steps" && m.path[0] != "migrate" {
			s.Member = m.name
			sites = append(sites, s.compileSteps(steps).sites()...)
		}
	}
	for _, m := range def.Record.Fold("graphs").Members() {
		s.Member = "graphs." + m.Key
		b, _ := s.Read(m.Value).compile()
		sites = append(sites, b.sites()...)
	}
	return sites
}
