package export

import (
	"bytes"
	"crypto/sha256"
	"debug/macho"
	"debug/pe"
	"encoding/binary"
	"fmt"
	"html"
	"image"
	"strings"
	"unicode"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"diorama/internal/bundle"
)

func packProgram(g *game, players [][]byte) ([]part, error) {
	program, err := g.archiveAfter(players[0])
	return []part{{strings.ToLower(strings.ReplaceAll(bundle.FileName(g.title), " ", "-")), program, 0o755}}, err
}

func packWindows(g *game, players [][]byte) ([]part, error) {
	program, err := g.withResources(players[0])
	if err != nil {
		return nil, fmt.Errorf("the player for Windows cannot be given the game's icon: %w", err)
	}
	const headerPlace, subsystemPlace = 0x3c, 92 // in the file, and in its PE header
	binary.LittleEndian.PutUint16(program[binary.LittleEndian.Uint32(program[headerPlace:])+subsystemPlace:], pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)
	program, err = g.archiveAfter(program)
	return []part{{bundle.FileName(g.title) + ".exe", program, 0o755}}, err
}

// withResources gives a Windows program the game's icon and name, in place of any that it had.
func (g *game) withResources(program []byte) ([]byte, error) {
	icon, err := winres.NewIconFromImages([]image.Image{g.icon(256), g.icon(64), g.icon(48), g.icon(32), g.icon(16)})
	if err != nil {
		return nil, err
	}
	var resources winres.ResourceSet
	if err := resources.SetIcon(winres.ID(1), icon); err != nil {
		return nil, err
	}
	var about version.Info
	for _, key := range []string{version.ProductName, version.FileDescription} {
		if err := about.Set(version.LangDefault, key, printable(g.title)); err != nil {
			return nil, err
		}
	}
	resources.SetVersionInfo(about)
	resources.SetManifest(winres.AppManifest{Compatibility: winres.Win10AndAbove, DPIAwareness: winres.DPIPerMonitorV2})
	var out bytes.Buffer
	err = resources.WriteToEXE(&out, bytes.NewReader(program), winres.WithAuthenticode(winres.RemoveSignature))
	return out.Bytes(), err
}

// printable drops what neither XML nor a resource can hold.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, text)
}

const infoPlist = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
	<key>CFBundleName</key><string>%[1]s</string>
	<key>CFBundleDisplayName</key><string>%[1]s</string>
	<key>CFBundleIdentifier</key><string>io.diorama.game.g%.8[2]x</string>
	<key>CFBundleExecutable</key><string>game</string>
	<key>CFBundleIconFile</key><string>icon.icns</string>
	<key>CFBundlePackageType</key><string>APPL</string>
	<key>CFBundleInfoDictionaryVersion</key><string>6.0</string>
	<key>CFBundleShortVersionString</key><string>1.0</string>
	<key>CFBundleVersion</key><string>1</string>
	<key>LSApplicationCategoryType</key><string>public.app-category.games</string>
	<key>LSMinimumSystemVersion</key><string>12.0</string>
	<key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
`

// packMac leaves the players as they are and the game beside them, so that the app can be signed.
func packMac(g *game, players [][]byte) ([]part, error) {
	program, err := universal(players)
	if err != nil {
		return nil, fmt.Errorf("the player for macOS is damaged: %w", err)
	}
	identity := g.title
	if p := g.opened.Scene.Project; p != nil && p.ID != "" {
		identity = p.ID
	}
	archive, err := g.archiveAfter(nil)
	contents := bundle.FileName(g.title) + ".app/Contents/"
	return []part{
		{contents + "Info.plist", fmt.Appendf(nil, infoPlist, html.EscapeString(printable(g.title)), sha256.Sum256([]byte(identity))), 0o644},
		{contents + "MacOS/game", program, 0o755},
		{contents + "Resources/" + bundle.ArchiveName, archive, 0o644},
		{contents + "Resources/icon.icns", g.macIcon(), 0o644},
	}, err
}

// universal joins programs for several processors into one.
func universal(programs [][]byte) ([]byte, error) {
	const alignBits = 14
	if len(programs) == 1 {
		return programs[0], nil
	}
	header := []uint32{macho.MagicFat, uint32(len(programs))}
	joined := make([]byte, 1)
	for _, program := range programs {
		file, err := macho.NewFile(bytes.NewReader(program))
		if err != nil {
			return nil, err
		}
		joined = append(joined, make([]byte, -len(joined)&(1<<alignBits-1))...)
		header = append(header, uint32(file.Cpu), file.SubCpu, uint32(len(joined)), uint32(len(program)), alignBits)
		joined = append(joined, program...)
	}
	_, err := binary.Encode(joined, binary.BigEndian, header)
	return joined, err
}

// macIcon returns an .icns file, which is a chunk of chunks that each hold a PNG.
func (g *game) macIcon() []byte {
	chunk := func(kind string, data []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(data))), data...)
	}
	return chunk("icns", bytes.Join([][]byte{chunk("ic07", g.iconPNG(128)), chunk("ic08", g.iconPNG(256)), chunk("ic09", g.iconPNG(512))}, nil))
}
