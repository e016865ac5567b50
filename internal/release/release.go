// Package release says which Diorama this is.
package release

// Version is that of the program, as FyneApp.toml has it.
const Version = "0.2.0"
