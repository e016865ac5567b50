//go:build unix

package realwindow

import (
	"encoding/binary"
	"image"
	"io"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// xClient speaks as much of the X protocol as the source of a drag needs; xdotool has no drag of files.
type xClient struct {
	w        *window
	conn     net.Conn
	id, root uint32 // of its own window, and of the screen's
}

// The codes of the requests and events that it uses.
const (
	createWindow, internAtom, changeProperty, setSelectionOwner, sendEvent = 1, 16, 18, 22, 25
	xError, xReply, selectionRequest, selectionNotify, clientMessage       = 0, 1, 30, 31, 33
)

var order = binary.LittleEndian

func words(values ...uint32) (data []byte) {
	for _, v := range values {
		data = order.AppendUint32(data, v)
	}
	return data
}

func word(data []byte, i int) uint32 { return order.Uint32(data[4*i:]) }

// connect joins the test's own X server, and makes a window that is never shown.
func (w *window) connect() *xClient {
	w.t.Helper()
	conn, err := net.Dial("unix", "/tmp/.X11-unix/X"+w.display)
	w.must(err)
	w.must(conn.SetDeadline(time.Now().Add(*patience)))
	x := &xClient{w: w, conn: conn}
	x.write(words('l'|11<<16, 0, 0))
	head := x.read(8)
	setup := x.read(4 * int(order.Uint16(head[6:])))
	if head[0] != 1 {
		w.fail("the X server refuses: %s", setup)
	}
	vendor, formats := int(order.Uint16(setup[16:])), int(setup[21])
	x.id, x.root = word(setup, 1), word(setup, 8+(vendor+3)/4+2*formats)
	x.request(createWindow, 0, words(x.id, x.root, 0, 1|1<<16, 0, 0, 0))
	return x
}

func (x *xClient) write(data []byte) {
	_, err := x.conn.Write(data)
	x.w.must(err)
}

func (x *xClient) read(n int) []byte {
	data := make([]byte, n)
	_, err := io.ReadFull(x.conn, data)
	x.w.must(err)
	return data
}

func (x *xClient) request(code, detail uint32, body []byte) {
	body = append(body, make([]byte, -len(body)&3)...)
	x.write(append(words(code|detail<<8|uint32(1+len(body)/4)<<16), body...))
}

// await skips events until one of a kind.
func (x *xClient) await(kind byte) []byte {
	for {
		switch event := x.read(32); event[0] & 0x7f {
		case kind:
			return event
		case xError:
			x.w.fail("the X server reports error %d", event[1])
		}
	}
}

func (x *xClient) atom(name string) uint32 {
	x.request(internAtom, 0, append(words(uint32(len(name))), name...))
	return word(x.await(xReply), 2)
}

func (x *xClient) send(to uint32, event ...uint32) {
	x.request(sendEvent, 0, append(words(to, 0), words(append(event, make([]uint32, 8-len(event))...)...)...))
}

// dropFiles drags files onto a place in the editor, as a file manager does by the XDND protocol.
func (w *window) dropFiles(at image.Point, paths ...string) {
	w.t.Helper()
	found, err := strconv.ParseUint(strings.TrimSpace(w.run("getwindowfocus")), 10, 32)
	w.must(err)
	editor, x := uint32(found), w.connect()
	defer x.conn.Close()
	tell := func(message string, data ...uint32) {
		x.send(editor, append([]uint32{clientMessage | 32<<8, editor, x.atom(message), x.id}, data...)...)
	}
	const version = 5
	uriList := x.atom("text/uri-list")
	x.request(setSelectionOwner, 0, words(x.id, x.atom("XdndSelection"), 0))
	tell("XdndEnter", version<<24, uriList)
	tell("XdndPosition", 0, uint32(at.X<<16|at.Y), 0, x.atom("XdndActionCopy"))
	if status := x.await(clientMessage); word(status, 4)&1 == 0 {
		w.fail("the editor refuses the drop")
	}
	tell("XdndDrop")

	var list strings.Builder
	for _, path := range paths {
		list.WriteString((&url.URL{Scheme: "file", Path: path}).String() + "\r\n")
	}
	asked := x.await(selectionRequest)
	requestor, selection, property := word(asked, 3), word(asked, 4), word(asked, 6)
	x.request(changeProperty, 0, append(words(requestor, property, uriList, 8, uint32(list.Len())), list.String()...))
	x.send(requestor, selectionNotify, word(asked, 1), requestor, selection, uriList, property)
	x.await(clientMessage) // XdndFinished
	w.screen()
}
