package edit

import (
	"path/filepath"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
)

// textFile is a file that is edited as text, by hand or by a rename: a dialogue, a table, a play-test, a sprite sheet or a map.
type textFile struct {
	project *Project
	disk    diskFile
	text    string
}

func (f *textFile) state() *diskFile { return &f.disk }

// Bytes keeps the encoding and the line ends that the file came with.
func (f *textFile) Bytes() []byte { return asset.EncodeLike(f.disk.onDisk, f.text) }

// readText returns a text file as it stands. One that is read just now joins the project only if it is changed.
func (p *Project) readText(path string) (*textFile, error) {
	if f := p.texts[identity(path)]; f != nil {
		return f, nil
	}
	disk, data, err := p.readFile(path)
	if err != nil {
		return nil, err
	}
	f := &textFile{project: p, disk: disk}
	if f.text, err = asset.DecodeText(data); err != nil {
		problem := diag.From(err, diag.Place{})
		problem.File, f.text = path, string(data)
		return f, problem
	}
	return f, nil
}

// textEdit is a text that a file is to have. As an op it exchanges that with the one that the file has.
type textEdit struct {
	target *textFile
	text   string
}

func (o *textEdit) file() *diskFile { return &o.target.disk }

func (o *textEdit) flip() {
	f := o.target
	f.text, o.text = o.text, f.text
	f.project.standIn(f.disk.path, f.Bytes())
}

// standIn has games and checks read some bytes in place of a file's, or for nil the file again.
func (p *Project) standIn(path string, data []byte) {
	p.moves.setText(absolute(path), data)
	if p.history.notices.note(Files); p.assets.Forget(absolute(path)) {
		p.recheck()
	}
}

func (p *Project) applyTexts(edits []textEdit) {
	for _, edit := range edits {
		if f := edit.target; f.text != edit.text {
			p.texts[identity(f.disk.path)] = f
			p.history.apply(&edit)
		}
	}
}

// Text returns a text file of the project, such as a dialogue, as it stands.
func (p *Project) Text(path string) (string, error) {
	f, err := p.readText(path)
	if err != nil {
		return "", err
	}
	return f.text, nil
}

// SetText replaces a text file's text. Save writes it, and a game reads it at once.
func (p *Project) SetText(path, text string) error {
	return p.history.Merge("text "+path, "Edit "+filepath.Base(path), func() error {
		f, err := p.readText(path)
		if err == nil {
			p.applyTexts([]textEdit{{f, text}})
		}
		return err
	})
}
