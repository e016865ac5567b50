package controls

import "diorama/runtime/world"

// Wheel tells of a turn of the wheel, which is above 0 for upwards, as a tap of a key.
func Wheel(turned float64, send func(world.Input)) {
	if turned == 0 {
		return
	}
	key := "WheelDown"
	if turned > 0 {
		key = "WheelUp"
	}
	send(world.Input{Key: key, Down: true})
	send(world.Input{Key: key})
}
