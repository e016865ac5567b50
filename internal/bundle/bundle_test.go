package bundle

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"slices"
	"testing"
)

func TestAGameIsFoundAfterItsProgramAndBeforeASignature(t *testing.T) {
	program := bytes.NewBufferString("machine code")
	read := func(string) ([]byte, error) { return []byte(`{"name": "Tiny"}`), nil }
	if err := Write(program, program.Len(), "a.scene.json", []string{"a.scene.json"}, read); err != nil {
		t.Fatal(err)
	}
	whole := program.Bytes()
	for _, data := range [][]byte{whole, slices.Concat(whole, make([]byte, 9000))} {
		game, err := Read(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		if opened, err := game.Open(); err != nil || Title(opened.Scene) != "Tiny" {
			t.Error(err)
		}
	}
	for _, size := range []int{0, len("machine code"), len(whole) - 1} {
		if _, err := Read(bytes.NewReader(whole), int64(size)); !errors.Is(err, errLost) {
			t.Errorf("cut to %d bytes: %v", size, err)
		}
	}
}

func TestMarkingAProgramKeepsItsPageDigestRight(t *testing.T) {
	page := append(slices.Clone(mark), make([]byte, 4096-len(mark))...)
	digest := sha256.Sum256(page)
	program := slices.Concat(page, digest[:])
	if err := Mark(program); err != nil || Marked() {
		t.Fatal(err)
	}
	if digest = sha256.Sum256(program[:4096]); program[len(mark)-1] != 'G' || !bytes.Equal(program[4096:], digest[:]) {
		t.Error("the copy is no game, or a Mac would refuse it")
	}
}

func TestAnyTitleMakesAFileName(t *testing.T) {
	for title, want := range map[string]string{"Fox Trot": "Fox Trot", `..\a/b: c?`: "a b c", "***": "Game", "Лиса": "Лиса", "Con": "Con game", "-rf": "rf"} {
		if got := FileName(title); got != want {
			t.Errorf("%q gives %q", title, got)
		}
	}
}
