package sight

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/testenv"
	"github.com/artemis/artemis/internal/words"
)

// eachCapture visits the real screenshots that have a tree beside them.
func eachCapture(b *testing.B, visit func(picture []byte, s *screen.Snapshot)) {
	must(0, filepath.WalkDir(testenv.Shared(b, "corpus"), func(path string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(path, ".png"); ok {
			if source, err := os.ReadFile(name + ".xml"); err == nil {
				visit(must(os.ReadFile(path)), screen.New(must(hierarchy.Parse(source))))
			}
		}
		return err
	}))
}

// BenchmarkRealText counts the trees' short texts that are read whole and in their place, and
// the lines read in such a place that say something else.
func BenchmarkRealText(b *testing.B) {
	needOCR(b, Chinese)
	type tally struct{ texts, read, misread int }
	tallies := map[Language]*tally{English: {}, Chinese: {}}
	eachCapture(b, func(picture []byte, s *screen.Snapshot) {
		language := LanguageOf(s.Text())
		lines, err := Read(b.Context(), picture, whole, s.Size, language)
		if err != nil {
			b.Log(err)
		}
		for _, e := range s.Sayers() {
			if !e.Visible() || !words.HasLetter(e.Text) || len(e.Text) > 24 || strings.Contains(e.Text, "\n") || LanguageOf(e.Text) != language {
				continue
			}
			there := slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return !screen.Centre(l.Bounds).In(e.Shown) })
			tallies[language].texts++
			if slices.ContainsFunc(there, func(l Line) bool { return words.Same(l.Text, e.Text) }) {
				tallies[language].read++
			} else if slices.ContainsFunc(there, func(l Line) bool { return !words.Within(e.Text, l.Text) }) {
				tallies[language].misread++
			}
		}
	})
	for language, t := range tallies {
		b.Logf("%s: %+v", language, *t)
	}
}
