package report

import (
	_ "embed" // for the page and its styles
	"html/template"
	"image"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/artemis/artemis/internal/trace"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyles string
)

func writePage(w io.Writer, run *trace.Run, dir string) error {
	page, err := template.New(PageName).Funcs(template.FuncMap{
		"styles":       func() template.CSS { return template.CSS(pageStyles) },
		"pictures":     func(step *trace.Step) []picture { return picturesOf(step, dir) },
		"lines":        func(texts []string) string { return plain(strings.Join(texts, "\n")) },
		"about":        about,
		"anchor":       anchor,
		"count":        count,
		"describeCall": describeCall,
		"duration":     duration,
		"mark":         mark,
		"plain":        plain,
		"shownAs":      shownAs,
		"tally":        tally,
		"worstFirst":   worstFirst,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, run)
}

// A picture is one of a step's pictures, as the page shows it.
type picture struct {
	Caption, URL string
	Box          *box
}

// A box is a part of a picture, in percent.
type box struct{ Left, Top, Width, Height float64 }

// picturesOf gives the pictures whose files are in dir. The element is boxed in the step's first:
// after an action, something else may be in its place.
func picturesOf(step *trace.Step, dir string) []picture {
	var pictures []picture
	add := func(caption, path string, target *box) {
		if info, err := os.Stat(filepath.Join(dir, path)); err == nil && info.Mode().IsRegular() && filepath.IsLocal(path) {
			pictures = append(pictures, picture{caption, (&url.URL{Path: path}).String(), target})
		}
	}
	target := boxOf(step.Element)
	if step.Before != "" {
		add("Before", step.Before, target)
		target = nil
	}
	if step.After != step.Before {
		add("After", step.After, target)
	}
	add("Baseline", step.Expected, nil)
	add("Difference", step.Difference, nil)
	return pictures
}

func boxOf(element *trace.Element) *box {
	if element == nil {
		return nil
	}
	width, height, b := element.Screen[0], element.Screen[1], element.Bounds
	shown := image.Rect(b[0], b[1], b[2], b[3]).Intersect(image.Rectangle{Max: image.Pt(width, height)})
	if shown.Empty() {
		return nil
	}
	percent := func(part, whole int) float64 { return float64(10000*part/whole) / 100 }
	return &box{percent(shown.Min.X, width), percent(shown.Min.Y, height), percent(shown.Dx(), width), percent(shown.Dy(), height)}
}
