package standin

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"unicode/utf16"
)

// Package is what an APK's manifest says of it.
type Package struct {
	Name, Version string
	Code, MinSDK  int
	TestOnly      bool
}

// The parts of Android's binary XML.
const (
	chunkStrings, chunkDocument, chunkStart, chunkEnd, chunkResourceIDs = 0x0001, 0x0003, 0x0102, 0x0103, 0x0180
	typeString, typeNumber, typeBoolean                                 = 0x03, 0x10, 0x12
	none                                                                = 0xffffffff
)

func words(values ...uint32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

func chunk(kind, headerSize uint32, body []byte) []byte {
	return append(words(headerSize<<16|kind, uint32(8+len(body))), body...)
}

// APK gives an archive that holds the package's manifest and nothing else.
func (p Package) APK() []byte {
	const code, version, minSDK, testOnly, android, pkg, manifest, usesSDK, application, nameText, versionText = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
	pool := stringPool("versionCode", "versionName", "minSdkVersion", "testOnly", "http://schemas.android.com/apk/res/android",
		"package", "manifest", "uses-sdk", "application", p.Name, p.Version)
	attribute := func(space, name, kind, value uint32) []byte {
		return words(space, name, value|when[uint32](kind != typeString, none), kind<<24|8, value)
	}
	start := func(name uint32, attributes ...[]byte) []byte {
		return chunk(chunkStart, 16, append(words(1, none, none, name, 20<<16|20, uint32(len(attributes)), 0), bytes.Join(attributes, nil)...))
	}
	end := func(name uint32) []byte { return chunk(chunkEnd, 16, words(1, none, none, name)) }
	document := chunk(chunkDocument, 8, bytes.Join([][]byte{
		pool, chunk(chunkResourceIDs, 8, words(0x0101021b, 0x0101021c, 0x0101020c, 0x01010272)),
		start(manifest, attribute(android, code, typeNumber, uint32(p.Code)), attribute(android, version, typeString, versionText), attribute(none, pkg, typeString, nameText)),
		start(usesSDK, attribute(android, minSDK, typeNumber, uint32(p.MinSDK))), end(usesSDK),
		start(application, attribute(android, testOnly, typeBoolean, when[uint32](p.TestOnly, none))), end(application), end(manifest),
	}, nil))
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	file, _ := writer.Create("AndroidManifest.xml") // nothing fails in memory
	_, _ = file.Write(document)
	_ = writer.Close()
	return archive.Bytes()
}

func stringPool(texts ...string) []byte {
	var offsets, data []byte
	for _, text := range texts {
		units := utf16.Encode([]rune(text))
		offsets = append(offsets, words(uint32(len(data)))...)
		data, _ = binary.Append(data, binary.LittleEndian, append(append([]uint16{uint16(len(units))}, units...), 0))
	}
	data = append(data, make([]byte, len(data)%4)...)
	return chunk(chunkStrings, 28, bytes.Join([][]byte{words(uint32(len(texts)), 0, 0, uint32(28+len(offsets)), 0), offsets, data}, nil))
}

var errNotAPK = errors.New("not an APK")

func readAPK(data []byte) (p Package, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return p, err
	}
	manifest, err := fs.ReadFile(archive, "AndroidManifest.xml")
	if err != nil {
		return p, err
	}
	var pool region
	for rest := region(manifest).from(8); rest.word(4) >= 8; rest = rest.from(rest.word(4)) {
		switch rest.half(0) {
		case chunkStrings:
			pool = rest
		case chunkStart:
			for i := range rest.half(28) {
				attribute := rest.from(16 + rest.half(24) + i*rest.half(26))
				p.take(pool.text(attribute.word(4)), attribute.word(16), pool)
			}
		}
	}
	return p, when(p.Name == "", errNotAPK)
}

func (p *Package) take(attribute string, value int, pool region) {
	switch attribute {
	case "package":
		if p.Name == "" {
			p.Name = pool.text(value)
		}
	case "versionName":
		p.Version = pool.text(value)
	case "versionCode":
		p.Code = value
	case "minSdkVersion":
		p.MinSDK = value
	case "testOnly":
		p.TestOnly = value != 0
	}
}

// region is binary data that reads as zeros past its end.
type region []byte

func (r region) from(at int) region { return r[min(at, len(r)):] }

func (r region) octet(at int) int {
	if at >= len(r) {
		return 0
	}
	return int(r[at])
}

func (r region) half(at int) int { return r.octet(at) | r.octet(at+1)<<8 }
func (r region) word(at int) int { return r.half(at) | r.half(at+2)<<16 }

// text gives a string of a pool.
func (r region) text(index int) string {
	const isUTF8 = 0x100
	entry := r.from(r.word(20) + r.word(r.half(2)+4*index))
	if r.word(16)&isUTF8 != 0 {
		entry = entry.from(1 + entry.octet(0)>>7)
		text, _, _ := bytes.Cut(entry.from(1+entry.octet(0)>>7), []byte{0})
		return string(text)
	}
	units := make([]uint16, entry.half(0))
	for i := range units {
		units[i] = uint16(entry.half(2 + 2*i))
	}
	return string(utf16.Decode(units))
}
