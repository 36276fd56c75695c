package words

import (
	"crypto/sha256"
	"encoding/hex"
)

const digestBytes = 4

// Digest stands for a label that may not be stored: "~" and eight hex digits. Labels
// that differ only in their numbers have the same digest.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(Key(WithoutDigits(text))))
	return "~" + hex.EncodeToString(sum[:digestBytes])
}

// IsDigest reports whether a text has the form that Digest gives.
func IsDigest(text string) bool {
	if len(text) != 1+2*digestBytes || text[0] != '~' {
		return false
	}
	_, err := hex.DecodeString(text[1:])
	return err == nil
}
