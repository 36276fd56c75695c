package report

import (
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/artemis/artemis/internal/page"
	"github.com/artemis/artemis/internal/trace"
)

var (
	//go:embed viewer
	viewer embed.FS
	// fallback is what a reader gets where scripts are forbidden, as Jenkins does by default.
	//go:embed fallback.html
	fallback string
)

// WritePage writes what index.html would hold, for whoever serves the run's folder.
func WritePage(w io.Writer, dir string, run *trace.Run) error {
	explored, err := trace.ReadExploration(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return writePage(w, dir, run, explored)
}

func writePage(w io.Writer, dir string, run *trace.Run, explored *trace.Exploration) error {
	shown, cases := viewOf(run, explored, dir), worstFirst(run)
	summary, err := template.New(PageName).Funcs(template.FuncMap{
		"address": func(path string) string { return (&url.URL{Path: path}).String() },
		"mark":    mark,
		"plain":   plain,
	}).Parse(fallback)
	if err != nil {
		return err
	}
	var body strings.Builder
	if err := summary.Execute(&body, viewWithNoScripts(shown, cases, dir)); err != nil {
		return err
	}
	return page.Page{
		Title:   fmt.Sprintf("%s %s"+titleMark+"%s", mark(shown.Verdict), shown.Verdict, plain(shown.ID)),
		Sources: []fs.FS{viewer}, Entry: "viewer/main.js", Fallback: body.String(),
		Data: func(w io.Writer) error {
			return writeWithCases(w, jsonStyle{inPage: true}, shown, run, cases, func(c *trace.Case) any { return viewOfCase(run, c, dir) })
		},
	}.Write(w)
}

// titleMark stands in the title of every report.
const titleMark = " · Artemis run "

// HasOtherPage reports whether dir has an index.html that is no report.
func HasOtherPage(dir string) bool {
	file, err := os.Open(filepath.Join(dir, PageName))
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 4<<10)) // what cannot be read is no page
	return len(head) > 0 && !strings.Contains(string(head), titleMark)
}
