// Package startdir keeps the folder in which the program was started. In a Mac app, Ebitengine leaves it
// as soon as it is imported, which would change what a command's paths mean. Go initialises packages
// in the order of their paths, so this one runs first for as long as it imports nothing but os.
package startdir

import "os"

var folder, _ = os.Getwd()

// Restore goes back to that folder, if there was one.
func Restore() { _ = os.Chdir(folder) }
