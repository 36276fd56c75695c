package cli

import (
	"errors"
	"fmt"

	"github.com/artemis/artemis/internal/align"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// showHeal shows where an element of an older screen went.
func (p Process) showHeal(now *screen.Snapshot, asked inspection) error {
	if asked.like == "" || asked.bounds == "" {
		return errors.New("--like OLD and --bounds '[l,t][r,b]' go together")
	}
	bounds, err := screen.ParseBounds(asked.bounds)
	if err != nil {
		return fmt.Errorf("--bounds: %w", err)
	}
	old, err := readHierarchy(asked.like)
	if err != nil {
		return err
	}
	match, err := align.Like(old, bounds, now)
	if err != nil {
		return err
	}
	namer := locate.NewNamer(now)
	answer := struct {
		screenJSON
		Match      *elementJSON `json:"match"`
		Band       string       `json:"band"`
		Confidence float64      `json:"confidence"`
		Why        string       `json:"why"`
		Candidates []string     `json:"candidates,omitempty"`
	}{screenJSON: describeScreen(now, namer), Band: match.Band.String(), Confidence: match.Confidence, Why: match.Why}
	text := fmt.Sprintf("%s (%.2f): %s\n", answer.Band, match.Confidence, match.Why)
	if match.Element != nil {
		answer.Match, text = describeElement(namer, match.Element), text+elementLines(namer, match.Element)
		answer.Match.Band = answer.Band
	} else {
		for _, e := range match.Near {
			line := e.Line() + " at " + screen.FormatBounds(e.Bounds)
			answer.Candidates, text = append(answer.Candidates, line), text+"  "+line+"\n"
		}
	}
	if asked.json {
		return p.printJSON(answer)
	}
	if _, err := fmt.Fprint(p.Stdout, words.Printable(text)); err != nil || match.Element != nil {
		return err
	}
	return exit(exitFailed, nil)
}
