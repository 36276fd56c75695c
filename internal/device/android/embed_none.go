//go:build !embedserver

package android

import "io/fs"

func embeddedServer() fs.FS { return nil }
