//go:build embedserver

package android

import (
	"embed"
	"io/fs"
)

// scripts/android-server.sh fills the folder.
//
//go:embed apks/*.apk apks/LICENSE
var embedded embed.FS

func embeddedServer() fs.FS {
	folder, _ := fs.Sub(embedded, "apks") // fails only for a malformed name
	return folder
}
