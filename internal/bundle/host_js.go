package bundle

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"syscall/js"

	"diorama/runtime/play"
	"diorama/runtime/record"
)

func own() (*Game, error) {
	data, err := readFile(ArchiveName)
	if err != nil {
		return nil, errLost
	}
	return Read(bytes.NewReader(data), int64(len(data)))
}

// readFile returns one of the files that the page has fetched.
func readFile(name string) ([]byte, error) {
	file := js.Global().Get("diorama").Get("files").Get(name)
	if !file.InstanceOf(js.Global().Get("Uint8Array")) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	data := make([]byte, file.Length())
	js.CopyBytesToGo(data, file)
	return data, nil
}

// savesOf tells games apart by their ids, since a site that hosts many gives them all one storage.
// One with no id goes by its name and the folder of its page.
func savesOf(s *record.Scene, name string) play.Saves {
	if s.Project != nil && s.Project.ID != "" {
		return storage(s.Project.ID)
	}
	return storage(js.Global().Get("URL").New(".", js.Global().Get("location").Get("href")).Get("pathname").String() + name)
}

// storage keeps the saved games of the game that it names in the browser's localStorage.
type storage string

func (s storage) Read(slot string) ([]byte, error) {
	item, err := s.call("getItem", slot)
	if err != nil || item.IsNull() { // where storage is forbidden, nothing was ever saved
		return nil, fs.ErrNotExist
	}
	return unpack(item.String())
}

func (s storage) Write(slot string, data []byte) error {
	if len(data) == 0 {
		_, err := s.call("removeItem", slot)
		return err
	}
	_, err := s.call("setItem", slot, pack(data))
	return err
}

func (s storage) call(method, slot string, more ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser's storage is full or switched off (%v)", thrown)
		}
	}()
	// Reading localStorage may throw too, which only a call can catch.
	store := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	return store.Call(method, append([]any{fmt.Sprintf("diorama %q %q", string(s), slot)}, more...)...), nil
}

// pack compresses a saved game, since a site has only about 5 MB of storage.
func pack(data []byte) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // memory takes it all
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func unpack(text string) ([]byte, error) {
	r, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
