package android

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"io"
	"unicode/utf16"
)

// The chunks of Android's binary XML that hold the strings and an element's start.
const stringPoolChunk, elementChunk = 0x0001, 0x0102

const largestManifest = 16 << 20

// packageOf reads the package name from an .apk's manifest.
func packageOf(apk io.ReaderAt, size int64) (string, error) {
	archive, err := zip.NewReader(apk, size)
	if err != nil {
		return "", errors.New("it is not a zip archive, or is cut short")
	}
	file, err := archive.Open("AndroidManifest.xml")
	if err != nil {
		return "", errors.New("it holds no AndroidManifest.xml")
	}
	defer file.Close()
	manifest, err := io.ReadAll(io.LimitReader(file, largestManifest))
	if name := manifestPackage(manifest); err == nil && capture(`^`+packageName+`$`, name) != "" {
		return name, nil
	}
	return "", errors.New("its manifest is damaged or names no package")
}

// manifestPackage gives the attribute "package" of the first element, or "".
func manifestPackage(manifest chunk) string {
	var pool chunk
	for rest := manifest.from(manifest.uint16(2)); len(rest) >= 8 && rest.uint32(4) >= 8; rest = rest.from(rest.uint32(4)) {
		switch rest.uint16(0) {
		case stringPoolChunk:
			pool = rest
		case elementChunk:
			element := rest.from(rest.uint16(2))
			start, size, count := element.uint16(8), element.uint16(10), element.uint16(12)
			for i := range count {
				const name, rawValue, typedValue, none = 4, 8, 16, 0xffffffff
				if attribute := element.from(start + i*size); pool.text(attribute.uint32(name)) == "package" {
					if attribute.uint32(rawValue) == none {
						return pool.text(attribute.uint32(typedValue))
					}
					return pool.text(attribute.uint32(rawValue))
				}
			}
			return ""
		}
	}
	return ""
}

// chunk is little-endian data that reads as zeros past its end, so that damage gives no name and no panic.
type chunk []byte

func (c chunk) from(offset int64) chunk { return c[min(offset, int64(len(c))):] }

func (c chunk) uint32(offset int64) int64 {
	var field [4]byte
	copy(field[:], c.from(offset))
	return int64(binary.LittleEndian.Uint32(field[:]))
}

func (c chunk) uint16(offset int64) int64 { return c.uint32(offset) & 0xffff }

// text gives a string of a string pool.
func (c chunk) text(index int64) string {
	const countAt, flagsAt, stringsAt, isUTF8, longestName = 8, 16, 20, 1 << 8, 255
	if index >= c.uint32(countAt) {
		return ""
	}
	data := c.from(c.uint32(stringsAt) + c.uint32(c.uint16(2)+4*index))
	if c.uint32(flagsAt)&isUTF8 != 0 {
		_, data = data.length() // in characters
		size, data := data.length()
		return string(data[:min(size, int64(len(data)))])
	}
	units := make([]uint16, min(data.uint16(0), longestName))
	for i := range units {
		units[i] = uint16(data.uint16(2 + 2*int64(i)))
	}
	return string(utf16.Decode(units))
}

// length reads a length of one byte, or of two when the first has its top bit set.
func (c chunk) length() (int64, chunk) {
	first, second := c.uint16(0)&0xff, c.uint16(0)>>8
	if first&0x80 == 0 {
		return first, c.from(1)
	}
	return (first&0x7f)<<8 | second, c.from(2)
}
