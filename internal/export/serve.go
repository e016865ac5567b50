package export

import (
	"bytes"
	"cmp"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"diorama/internal/launch"
)

// usualAddress is tried first, since a browser keeps saved games by the port.
const usualAddress = "127.0.0.1:8346"

// Server shows a game's web export to browsers on this computer alone. The zero Server is ready,
// and its methods are for one goroutine at a time.
type Server struct {
	address string
	http    *http.Server
	parts   atomic.Pointer[[]part]
}

// Show serves a game in place of the one before, and returns the address of its page.
func (s *Server) Show(first *launch.Scene) (url string, report Report, err error) {
	var parts []part
	g, err := gather(first)
	if err == nil {
		parts, err = g.parts(Web)
	}
	if err == nil {
		s.parts.Store(&parts)
		err = s.listen()
	}
	return "http://" + s.address + "/", g.report(err), err
}

func (s *Server) listen() error {
	if s.http != nil {
		return nil
	}
	listener, err := net.Listen("tcp", usualAddress)
	if err != nil {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return err
	}
	s.address, s.http = listener.Addr().String(), &http.Server{Handler: http.HandlerFunc(s.answer), ReadHeaderTimeout: time.Minute}
	go s.http.Serve(listener)
	return nil
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request) {
	// Another site could point a name of its own at this computer, and read the game.
	if host, _, _ := net.SplitHostPort(r.Host); host != "127.0.0.1" && host != "localhost" {
		http.Error(w, "This game is served to its own computer only.", http.StatusForbidden)
		return
	}
	parts, name := *s.parts.Load(), cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	at := slices.IndexFunc(parts, func(p part) bool { return p.name == name })
	if at < 0 {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(parts[at].data))
}

// Close stops serving.
func (s *Server) Close() {
	if s.http != nil {
		s.http.Close()
		s.http = nil
	}
}
