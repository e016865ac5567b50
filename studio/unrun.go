package studio

import "diorama/runtime/flow"

// MarkUnrun names the nodes of components' graphs that never ran when the game was explored.
func (s *Studio) MarkUnrun(sites []flow.Site) { s.graph.MarkUnrun(sites) }
