package remote

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// RefKind is the way in which an app is named.
type RefKind int

// The kinds.
const (
	ID   RefKind = iota // a package or bundle id
	File                // to be installed
	Link
)

// ErrLinkAsApp refuses a URL where a phone needs an app.
var ErrLinkAsApp error = unsupported("a URL is no app for a phone; give a package or bundle id, and follow the link with an open step")

// KindOf tells how an app is named. Many bundle ids end in .app, so such a name is a file only if it exists.
func KindOf(ref string) RefKind {
	extension := strings.ToLower(filepath.Ext(ref))
	switch {
	case strings.Contains(ref, "://"):
		return Link
	case strings.ContainsAny(ref, `/\`) || slices.Contains([]string{".apk", ".ipa"}, extension):
		return File
	case extension == ".app":
		if _, err := os.Stat(ref); err == nil {
			return File
		}
	}
	return ID
}
