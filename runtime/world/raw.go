package world

import "unsafe"

// Storage returns the address from which Slot.Offset counts. It is for compiled code, which reads
// fields in place, and it holds until Generation changes.
func (i *Instance) Storage() unsafe.Pointer { return unsafe.Pointer(i.fields) }

// Offset returns how many bytes into an instance's Storage the field lies.
func (s Slot) Offset() uintptr { return s.offset }
