// Package page makes a web page that is one file: ES modules, styles and data, with no
// build step. It also holds what the report and the studio share, in the folder ui.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"path"
	"strings"
)

//go:embed ui
var shared embed.FS

// Page is what a page is made of.
type Page struct {
	Title string
	// Sources hold modules and styles. A module is imported by its path, as "ui/dom.js" is.
	Sources []fs.FS
	// Entry is the module to run.
	Entry string
	// Data writes the JSON that the modules get in the element #data. It must escape <, as
	// package json does, so that no text can end the element.
	Data func(io.Writer) error
	// Fallback is the HTML that stands in the body until a module replaces it.
	Fallback string
}

// The policy lets a page run its own modules alone, turn no text into markup, and reach no other site.
const opening = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self' file: data:; style-src 'unsafe-inline'; ` +
	`connect-src 'self'; base-uri 'none'; form-action 'none'; script-src data: 'sha256-%s'; require-trusted-types-for 'script'">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
</head>
<body>
%s
<script type="application/json" id="data">`

const closing = `</script>
<script type="importmap">%s</script>
<script type="module" src="data:text/javascript,import '%s'"></script>
</body>
</html>
`

// Write writes the page. A browser loads no module from a file:// address, so each one
// is a data: address in an import map.
func (p Page) Write(w io.Writer) error {
	var styles strings.Builder
	modules := map[string]string{}
	for _, source := range append([]fs.FS{shared}, p.Sources...) {
		err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(source, name)
			switch path.Ext(name) {
			case ".css":
				styles.Write(content)
			case ".js":
				modules[name] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString(content)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	imports, err := json.Marshal(map[string]any{"imports": modules})
	if err != nil {
		return err
	}
	digest := sha256.Sum256(imports)
	if _, err := fmt.Fprintf(w, opening, base64.StdEncoding.EncodeToString(digest[:]), html.EscapeString(p.Title), &styles, p.Fallback); err != nil {
		return err
	}
	if err := p.Data(w); err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, closing, imports, p.Entry)
	return err
}
