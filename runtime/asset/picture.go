package asset

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"strings"

	"diorama/runtime/diag"
)

// MaxAnimationPixels is the most pixels in all the frames of one file.
const MaxAnimationPixels = 1 << 27

// Image returns the picture in a file: of an animation, the first frame.
func (l *Library) Image(name string) (*Image, error) {
	return readOnce(l, "image", name, func(f *file) *slot[Image] { return &f.image }, DecodeImage)
}

// CheckImage returns why an image or a sheet cannot be used, or else a warning of what in it is not shown, or else nil.
func (l *Library) CheckImage(name string) error {
	var warnings []string
	if IsSheet(name) {
		sheet, err := l.Sheet(name)
		if err != nil {
			return err
		}
		warnings = sheet.Warnings
	} else if img, err := l.Image(name); err != nil {
		return err
	} else {
		warnings = img.Warnings()
	}
	if warnings == nil {
		return nil
	}
	return diag.Warningf(diag.Place{}, "%q is not shown as it was made: %s", name, strings.Join(warnings, ", and "))
}

var unreadPictures = []mark{{0, "II*\x00", "TIFF"}, {0, "MM\x00*", "TIFF"}, {0, "8BPS", "Photoshop"}, {0, "gimp xcf", "GIMP"},
	{4, "ftypavi", "AVIF"}, {4, "ftyphei", "HEIC"}, {4, "ftypmif", "HEIF"}, {0, "qoif", "QOI"}, {0, "DDS ", "DDS"},
	{0, "\x00\x00\x01\x00", "ICO"}, {0, "\xff\x0a", "JPEG XL"}, {4, "JXL ", "JPEG XL"}, {0, "ASEF", "Adobe swatch"}}

// DecodeImage returns the picture in a file's bytes.
func DecodeImage(data []byte) (img *Image, err error) {
	defer explain(&err)
	if img, err := more.Picture(data); img != nil || err != nil {
		return img, err
	}
	switch {
	case HasAt(data, 0, "\x89PNG"):
		return decodePNG(data)
	case HasAt(data, 0, packMark):
		return unpack(data[len(packMark):])
	case HasAt(data, 0, "\xff\xd8"):
		picture, err := DecodeWithin(data, jpeg.DecodeConfig, jpeg.Decode)
		if err != nil {
			return nil, err
		}
		return NewImage(picture).Upright(jpegEXIF(data)), nil
	}
	if name := nameOf(data, unreadPictures); name != "" {
		return nil, Refusef("it is in the %s format, which cannot be shown; export it as PNG", name)
	}
	return nil, Refusal("it is not a PNG, JPEG, GIF, BMP, WebP, SVG or Aseprite picture")
}

func decodePNG(data []byte) (*Image, error) {
	picture, err := DecodeWithin(data, png.DecodeConfig, png.Decode)
	if err != nil {
		return nil, err
	}
	return NewImage(picture), nil
}

// DecodeWithin decodes a picture unless its header claims more than the limits.
func DecodeWithin(data []byte, measure func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) (image.Image, error) {
	config, err := measure(bytes.NewReader(data))
	if err == nil {
		err = CheckSize(image.Pt(config.Width, config.Height), 1)
	}
	if err != nil {
		return nil, err
	}
	return decode(bytes.NewReader(data))
}

// CheckSize refuses a picture of some frames that is over a limit, or has no pixels.
func CheckSize(size image.Point, frames int) error {
	switch {
	case size.X > MaxImageSide || size.Y > MaxImageSide:
		return Refusef("it is %d×%d, over the limit of %d pixels an image side", size.X, size.Y, MaxImageSide)
	case size.X <= 0 || size.Y <= 0 || frames <= 0:
		return Refusal("it has no pixels")
	case frames > MaxFrames:
		return Refusef("it has %d frames, over the limit of %d", frames, MaxFrames)
	case frames > 1 && size.X*size.Y > MaxAnimationPixels/frames:
		return Refusef("its %d frames of %d×%d are over the limit of %d million pixels in all", frames, size.X, size.Y, MaxAnimationPixels/1_000_000)
	}
	return nil
}

// jpegEXIF returns the EXIF data among the segments before a JPEG's pixels, or nil.
func jpegEXIF(data []byte) []byte {
	const app1, startOfScan = 0xe1, 0xda
	for data = data[2:]; len(data) >= 4 && data[0] == 0xff && data[1] != startOfScan; {
		if data[1] == 0xff { // a filler
			data = data[1:]
			continue
		}
		end := min(2+int(binary.BigEndian.Uint16(data[2:])), len(data))
		if data[1] == app1 && HasAt(data[:end], 4, "Exif\x00") {
			return data[4:end]
		}
		data = data[end:]
	}
	return nil
}

// Upright returns the image turned and mirrored as some EXIF data says. Data that cannot be read says nothing.
func (m *Image) Upright(exif []byte) *Image {
	const orientationTag, entrySize = 0x0112, 12
	if HasAt(exif, 0, "Exif\x00") {
		exif = exif[min(6, len(exif)):]
	}
	if len(exif) < 8 {
		return m
	}
	var order binary.ByteOrder = binary.BigEndian
	if HasAt(exif, 0, "II") {
		order = binary.LittleEndian
	}
	list := exif[min(uint64(order.Uint32(exif[4:])), uint64(len(exif))):]
	for i := 0; 2+(i+1)*entrySize <= len(list) && i < int(order.Uint16(list)); i++ {
		if entry := list[2+i*entrySize:]; order.Uint16(entry) == orientationTag {
			return m.oriented(int(order.Uint16(entry[8:])))
		}
	}
	return m
}

// quarterLeft is the orientation of an image that is to be shown a quarter turn against the clock.
const quarterLeft = 8

// oriented applies one of EXIF's eight orientations.
func (m *Image) oriented(how int) *Image {
	if m == nil || how < 2 || how > 8 {
		return m
	}
	start, right, down, size := 0, 1, m.stride, m.size
	if how == 2 || how == 3 || how == 7 || how == 8 {
		start, right = m.size.X-1, -1
	}
	if how == 3 || how == 4 || how == 6 || how == 7 {
		start, down = start+(m.size.Y-1)*m.stride, -m.stride
	}
	if how >= 5 {
		right, down, size = down, right, image.Pt(size.Y, size.X)
	}
	pix := make([]uint32, 0, size.X*size.Y)
	for y := range size.Y {
		for x := range size.X {
			pix = append(pix, m.pix[start+x*right+y*down])
		}
	}
	return FromPixels(pix, size)
}
