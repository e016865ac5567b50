package flowgraph

import (
	"slices"

	"diorama/runtime/flow"
)

// MarkUnrun names the nodes that never ran when the game was explored. A flow loses its marks when it is edited.
func (p *Panel) MarkUnrun(sites []flow.Site) {
	if !slices.Equal(sites, p.unrun) {
		p.unrun = sites
		p.reload(true)
	}
}

func (p *Panel) veilUnrun() {
	if len(p.unrun) == 0 {
		return
	}
	site := flow.Site{Component: p.subject.component, Member: p.subject.member()}
	if site.Component == "" {
		sites := flow.FlowSites(p.scope.Registry, p.source.flow)
		if len(sites) == 0 {
			return
		}
		site = sites[0]
	}
	for _, b := range p.board.boxes {
		if site.Node = b.ID; b.idle == "" && slices.Contains(p.unrun, site) {
			b.idle = "Never ran when explored"
		}
	}
}
