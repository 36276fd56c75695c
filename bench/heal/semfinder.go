package main

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/artemis/artemis/internal/align"
	"github.com/artemis/artemis/internal/screen"
)

// SemFinder's own results, over all of its queries.
const publishedTop1, publishedMRR = 0.671, 0.796

type record map[string]string

func readCSV(path string) ([]record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := csv.NewReader(charmap.ISO8859_1.NewDecoder().Reader(file))
	reader.LazyQuotes = true
	lines, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var records []record
	for _, line := range lines[min(1, len(lines)):] {
		r := record{}
		for i, value := range line {
			if value != "null" {
				r[lines[0][i]] = value
			}
		}
		records = append(records, r)
	}
	return records, nil
}

func (r record) answers(index string) bool {
	return r["event_index"] == index && r["label"] == "correct"
}

// descriptors is all that the data says of a view.
func (r record) descriptors() string {
	var all []string
	for _, column := range []string{"id", "text", "content_desc", "hint", "class", "type", "file_name", "parent_text", "sibling_text", "neighbors", "activity"} {
		all = append(all, r[column])
	}
	return strings.Join(all, "\n")
}

// screenOf lays views out on a screen. The data has no places, so all have the same one.
func screenOf(views []record) *screen.Snapshot {
	tree := &screen.Tree{Size: screen.Point{X: 400, Y: 800}, Whole: true}
	for _, r := range views {
		n := &screen.Node{
			Class: r["class"], ID: cmp.Or(r["id"], r["file_name"]), Text: r["text"], Description: r["content_desc"], Hint: r["hint"],
			Role: map[string]screen.Role{"clickable": screen.Button, "fillable": screen.Input}[r["type"]],
		}
		if n.Role == screen.Input {
			n.Text, n.Hint, n.Caption = "", cmp.Or(n.Hint, n.Text), r["fillable_neighbor"]
		}
		// Below the fold, where nothing covers anything else.
		n.Bounds = screen.Box(0, 900, 400, 950)
		tree.Roots = append(tree.Roots, n)
	}
	tree.Roots = []*screen.Node{{Bounds: screen.Rect{Max: tree.Size}, Traits: screen.ScrollsY, Children: tree.Roots}}
	return screen.New(tree)
}

type ranking struct{ top1, reciprocal float64 }

func (r *ranking) add(ranked []*screen.Element, truth *screen.Element) {
	if place := slices.Index(ranked, truth); place >= 0 {
		if r.reciprocal += 1 / float64(place+1); place == 0 {
			r.top1++
		}
	}
}

func (b bench) semFinder() error {
	folder := filepath.Join(b.corpus, "grounding", "alimohebbi+test-reuse-study", "semantic_matching_evaluator", "evaluator", "events")
	queries, err := readCSV(filepath.Join(folder, "index_map.csv"))
	if err != nil {
		return err
	}
	const row = "another app's control"
	t, asked := newTable(row), 0.0
	var ours, plain ranking
	for _, q := range queries {
		old, now, truth, err := readQuery(folder, q)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		asked++
		target := old.Elements[1]
		answers, err := try(old, target, now)
		if err != nil {
			return err
		}
		t.add(row, answers, func(e *screen.Element) bool { return e == truth })
		ours.add(rankOf(answers.ours), truth)
		plain.add(slices.SortedStableFunc(slices.Values(now.Elements[1:]), func(x, y *screen.Element) int {
			return cmp.Compare(similarity(old, target, now, y), similarity(old, target, now, x))
		}), truth)
	}
	if err := t.print(b.out, "SemFinder's queries, as heals"); err != nil {
		return err
	}
	_, err = fmt.Fprintf(b.out, "Ranked (the match, then the near misses): Top-1 %.3f, MRR %.3f. Plain: %.3f, %.3f. SemFinder, on all %d queries: %.3f, %.3f.\n",
		ours.top1/asked, ours.reciprocal/asked, plain.top1/asked, plain.reciprocal/asked, len(queries), publishedTop1, publishedMRR)
	return err
}

func rankOf(m align.Match) []*screen.Element {
	if m.Element == nil {
		return m.Near
	}
	return append([]*screen.Element{m.Element}, m.Near...)
}

// readQuery gives a screen with the query alone, and one with its candidates. Those are
// sorted by their descriptors, since the files list the answer first.
func readQuery(folder string, q record) (old, now *screen.Snapshot, truth *screen.Element, err error) {
	sources, sourceErr := readCSV(filepath.Join(folder, "src_events", q["src_app"]+".csv"))
	views, viewErr := readCSV(filepath.Join(folder, "target_events", q["src_app"]+"-"+q["target_app"]+".csv"))
	if err := errors.Join(sourceErr, viewErr); err != nil {
		return nil, nil, nil, err
	}
	source := slices.IndexFunc(sources, func(r record) bool { return r.answers(q["src_index"]) })
	answer := slices.IndexFunc(views, func(r record) bool { return r.answers(q["target_index"]) })
	if source < 0 || answer < 0 {
		return nil, nil, nil, fmt.Errorf("the query %v has no labelled answer", q)
	}
	wanted := views[answer].descriptors()
	slices.SortFunc(views, func(a, b record) int { return cmp.Compare(a.descriptors(), b.descriptors()) })
	views = slices.CompactFunc(views, func(a, b record) bool { return a.descriptors() == b.descriptors() })
	now = screenOf(views)
	return screenOf(sources[source : source+1]), now, now.Elements[1+slices.IndexFunc(views, func(r record) bool { return r.descriptors() == wanted })], nil
}
