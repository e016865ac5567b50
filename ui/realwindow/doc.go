// Package realwindow tests the editor as a person uses it: in a real window on a virtual X server, with
// mouse and keyboard events from xdotool. The tests are skipped where Xvfb or xdotool is missing.
//
// The test program starts itself again as the editor. That copy also answers one question on its
// standard input: what is on the screen, once the input so far has been dealt with. So tests find
// things by their words, and wait for what they expect rather than for a length of time.
//
// With DIORAMA_SHOTS naming a folder, the tests leave their screenshots there. With -pictures they take
// those of the manual again.
package realwindow
