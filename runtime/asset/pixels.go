package asset

import "image"

// FromPixels returns the image whose rows, laid out as Pixels gives them, follow one another in pix.
// The caller must not change them afterwards.
func FromPixels(pix []uint32, size image.Point) *Image { return newImage(pix, size.X, size) }
