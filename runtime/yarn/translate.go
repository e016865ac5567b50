package yarn

// Texts yields what a translator needs, as it is written and with its line: each speaker's name, line and option.
func (s *Script) Texts(yield func(line int, text string) bool) {
	for line, t := range s.spoken {
		if t.speakerSource != "" && !yield(line, t.speakerSource) || !yield(line, t.source) {
			return
		}
	}
}

// readText reads a translation, in which all is words, {values} and markup.
func readText(source string) (pieces []piece, err error) {
	defer catch(&err)
	for s := (&scanner{sourceLine: sourceLine{text: source}, script: &Script{}}); s.rest() != ""; {
		if s.rest()[0] == '[' {
			pieces = append(pieces, s.markup()...)
		} else {
			pieces = append(pieces, s.piece())
		}
	}
	return pieces, nil
}

// CheckText returns why a text cannot be the translation of a line, or nil.
func CheckText(source string) error {
	_, err := readText(source)
	return err
}

// translated returns the pieces of a line's translation, or its own if it has none that can be read.
func (r *Run) translated(t *text) []piece {
	if r.Translate != nil {
		if other, found := r.Translate(t.source); found {
			if pieces, err := readText(other); err == nil {
				return pieces
			}
		}
	}
	return t.pieces
}

// Again returns the line or the options that the conversation is at, worded anew, and changes no State. At any other Moment it gives Ended.
func (r Run) Again() (m Moment) {
	_, _ = r.move(func() { // a fault was reported when it was first said
		if at := r.top(); at != nil && at.step >= 0 {
			if s := &at.node.steps[at.step]; s.do == say {
				m = r.said(s)
			} else if s.do == offer {
				m, _ = r.perform(s)
			}
		}
		r.stack = nil
	})
	return m
}
