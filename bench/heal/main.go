// Heal measures healing on real captures, beside a plain best-similarity healer.
// The captures are in the folder "shared" beside the checkout.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/artemis/artemis/internal/align"
	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/testenv"
)

type bench struct {
	corpus    string
	seed      uint64
	mutations int
	out       io.Writer
	misses    io.Writer
}

func main() {
	b := bench{corpus: filepath.Join(testenv.Root(), "..", "shared", "corpus"), out: os.Stdout, misses: io.Discard}
	flag.Uint64Var(&b.seed, "seed", 1, "the seed of the mutations")
	flag.IntVar(&b.mutations, "mutations", 4000, "how many mutations to try")
	verbose := flag.Bool("v", false, "list each miss with its cause")
	flag.Parse()
	if *verbose {
		b.misses = os.Stdout
	}
	if _, err := os.Stat(b.corpus); err != nil {
		fmt.Fprintf(os.Stderr, "The captures are missing: put them in %s.\n", b.corpus)
		os.Exit(2)
	}
	for _, measure := range []func() error{b.pairs, b.mutants, b.semFinder} {
		if err := measure(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(2)
		}
	}
}

func readTree(path string) (*screen.Tree, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	tree, err := hierarchy.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return tree, nil
}

// outcome is how one answer compares with the truth.
type outcome int

const (
	right outcome = iota
	refused
	wrong
)

func (o outcome) String() string { return [...]string{"right", "refused", "wrong"}[o] }

// judge scores an answer. With no fits, the element is gone and any answer is wrong.
func judge(answer *screen.Element, fits func(*screen.Element) bool) outcome {
	switch {
	case answer == nil && fits == nil, answer != nil && fits != nil && fits(answer):
		return right
	case answer == nil:
		return refused
	}
	return wrong
}

// table counts outcomes by row, for both healers.
type table struct {
	names []string
	rows  map[string]*tally
}

type tally struct {
	ours, plain [wrong + 1]int
	wrongSure   int
}

func newTable(names ...string) *table {
	t := &table{names: names, rows: map[string]*tally{}}
	for _, name := range names {
		t.rows[name] = &tally{}
	}
	return t
}

// trial is what both healers answered to one question.
type trial struct {
	ours  align.Match
	plain *screen.Element
}

func try(old *screen.Snapshot, target *screen.Element, now *screen.Snapshot) (trial, error) {
	match, err := align.Like(old, target.Bounds, now)
	return trial{match, plainHeal(old, target, now)}, err
}

func (t *table) add(name string, answers trial, fits func(*screen.Element) bool) outcome {
	row, ours := t.rows[name], judge(answers.ours.Element, fits)
	row.ours[ours]++
	row.plain[judge(answers.plain, fits)]++
	if ours == wrong && answers.ours.Band == align.Sure {
		row.wrongSure++
	}
	return ours
}

func (t *table) print(out io.Writer, title string) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\tcases\tright\trefused\twrong\twrong and sure\t| plain: right\trefused\twrong\n", title)
	for _, name := range t.names {
		row := t.rows[name]
		all := row.ours[right] + row.ours[refused] + row.ours[wrong]
		share := func(n int) string { return fmt.Sprintf("%d (%.1f%%)", n, 100*float64(n)/float64(max(all, 1))) }
		fmt.Fprintf(w, "  %s\t%d\t%s\t%d\t%d\t%d\t| %s\t%d\t%d\n", name, all,
			share(row.ours[right]), row.ours[refused], row.ours[wrong], row.wrongSure, share(row.plain[right]), row.plain[refused], row.plain[wrong])
	}
	fmt.Fprintln(w)
	return w.Flush()
}

func (b bench) miss(name string, o outcome, target *screen.Element, m align.Match) {
	if o == right {
		return
	}
	answer := ""
	if m.Element != nil {
		answer = fmt.Sprintf(" took %s, %s.", m.Element, m.Band)
	}
	fmt.Fprintf(b.misses, "%s: %s: %s:%s %s\n", o, name, target.Control(), answer, m.Why)
}
