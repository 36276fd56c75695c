package demo

import (
	"embed"
	"io/fs"
)

//go:embed flows
var flowFiles embed.FS

// Flows holds the shop's test cases at its top level, and the sub-flows that they use in
// "shared". They name no app, expect a shop that starts in English, and need the variable
// PASSWORD set to Password.
func Flows() fs.FS {
	flows, _ := fs.Sub(flowFiles, "flows") // fails only for a malformed name
	return flows
}
