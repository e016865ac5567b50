package export

import (
	"bytes"
	"cmp"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"diorama/internal/launch"
)

// usualAddress is tried first, since a browser keeps saved games by the port.
const usualAddress = "127.0.0.1:8346"

// Server shows a game's web export to browsers on this computer alone. The zero Server is ready.
type Server struct {
	mu     sync.Mutex
	closed bool
	url    string
	http   *http.Server
	parts  atomic.Pointer[[]part]
}

// Show serves a game in place of the one before, and returns the address of its page.
// An editor gives it what opens the other scenes with their unsaved changes; with nil, they are read from their files.
func (s *Server) Show(first *launch.Scene, open Opener) (url string, report Report, err error) {
	var parts []part
	g, err := gather(first, open)
	if err == nil {
		parts, err = g.parts(Web)
	}
	if err == nil {
		s.parts.Store(&parts)
		url, err = s.listen()
	}
	return url, g.report(err), err
}

func (s *Server) listen() (url string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return "", http.ErrServerClosed
	}
	if s.http != nil {
		return s.url, nil
	}
	listener, err := net.Listen("tcp", usualAddress)
	if err != nil {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return "", err
	}
	s.url, s.http = "http://"+listener.Addr().String()+"/", &http.Server{Handler: http.HandlerFunc(s.answer), ReadHeaderTimeout: time.Minute}
	go s.http.Serve(listener)
	return s.url, nil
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

// Close stops serving, for good.
func (s *Server) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed = true; s.http != nil {
		s.http.Close()
	}
}
