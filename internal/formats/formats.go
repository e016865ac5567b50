// Package formats reads the pictures and sounds that a player does not: Aseprite's files, SVG, GIF, WebP, BMP, animated PNG and FLAC.
// Importing it gives them to every asset.Library, and an export converts them.
package formats

import (
	"golang.org/x/image/bmp"

	"diorama/internal/formats/aseprite"
	"diorama/internal/formats/svg"
	"diorama/runtime/asset"
)

func init() {
	asset.Register(asset.Readers{Sound: flacDecoder, Picture: func(data []byte) (*asset.Image, error) {
		if read := pictureReader(data); read != nil {
			return read(data)
		}
		return nil, nil
	}})
}

func pictureReader(data []byte) func([]byte) (*asset.Image, error) {
	switch {
	case asset.HasAt(data, 0, "GIF87a"), asset.HasAt(data, 0, "GIF89a"):
		return readGIF
	case asset.HasAt(data, 0, "RIFF") && asset.HasAt(data, 8, "WEBP"):
		return readWebP
	case asset.HasAt(data, 0, "BM") && asset.HasAt(data, 15, "\x00\x00\x00"):
		return readBMP
	case isAnimatedPNG(data):
		return readAnimatedPNG
	case aseprite.Is(data):
		return aseprite.Read
	case svg.Is(data):
		return svg.Read
	}
	return nil
}

func readBMP(data []byte) (*asset.Image, error) {
	picture, err := asset.DecodeWithin(data, bmp.DecodeConfig, bmp.Decode)
	if err == bmp.ErrUnsupported {
		return nil, asset.Refusal("it is a compressed, 16-bit or OS/2 kind of BMP, which cannot be shown; export it as PNG")
	} else if err != nil {
		return nil, err
	}
	return asset.NewImage(picture), nil
}

// ForPlayer returns a file as a player reads it. That is the file itself unless it is of this package's formats.
func ForPlayer(data []byte) ([]byte, error) {
	switch {
	case pictureReader(data) != nil:
		if img, err := asset.DecodeImage(data); err == nil {
			return img.Pack(), nil
		}
	case flacDecoder(asset.WithoutID3(data)) != nil:
		if sound, err := asset.DecodeSound(data); err == nil {
			return sound.WAV()
		}
	}
	return data, nil // one that cannot be read is a problem of the scene that names it
}
