package export

import (
	"diorama/internal/xlsx"
	"diorama/runtime/asset"
)

// packed returns a file as a player reads it. A workbook keeps its name, and holds CSV.
func (g *game) packed(file string) ([]byte, error) {
	data, err := g.read(file)
	if err == nil && asset.IsWorkbook(data) {
		return xlsx.ToCSV(data)
	}
	return data, err
}
