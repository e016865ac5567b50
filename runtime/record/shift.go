package record

// ShiftIDs adds to the id of each of the scene's own records, and to those that NewID will give,
// so that several open scenes share none.
func (s *Scene) ShiftIDs(by ID) {
	for t := range s.Records {
		t.ID += by
	}
	s.lastID += by
	s.BlueprintsChanged()
}
