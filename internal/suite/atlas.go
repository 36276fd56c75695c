package suite

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/route"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

// The budget of one repair.
const (
	repairActions = 60
	repairTime    = 2 * time.Minute
)

// mapping is a plan's use of the project's map.
type mapping struct {
	atlas *route.Atlas
	// denied holds what the project keeps the explorer from. What it allows a crawl, it has not allowed a case.
	denied explore.Rules
	// remembers is set when runs add to the map.
	remembers bool
}

// useMap touches no file but to see whether there is a map.
func (p *Plan) useMap() (err error) {
	if p.denied, err = explore.ParseRules(nil, p.Config.Explore.Deny); err != nil {
		return err
	}
	p.atlas = route.NewAtlas(route.Settings{
		Path: appmap.Path(p.Config.Dir), Secrets: p.secrets, Finder: locate.Finder{Synonyms: p.Config.Synonyms},
		Veto: p.denied.Veto, IsData: explore.IsData, Note: p.findings.note,
	})
	p.remembers = p.Config.Dir != "" && (p.atlas.Exists() || !p.Frozen && (p.Config.Found || p.Out == ""))
	return nil
}

// lendMap puts known routes ahead of the model, and lends the explorer to a case that may be repaired.
func (p *Plan) lendMap(c runner.Case) runner.Case {
	if !p.Frozen && p.Config.Dir != "" {
		c.Resolver = route.Resolver{Atlas: p.atlas, Platform: c.Device.Info().Platform, Next: c.Resolver}
		c.Settings.Mapped = p.atlas.Fingerprints
	}
	if p.Repair || p.modeOf(c.Flow).Mode == project.Repairing {
		c.Repairer = repairer{p}
	}
	return c
}

// remember comes after the case's locks are stored, since they count among its files.
func (r *running) remember(j *job) {
	source := func() string { return sourceOf(j.flow) }
	r.atlas.Remember(route.Ended{Key: j.key, Green: j.record.Case().Verdict().Green(), Trail: j.trail, Source: source})
	j.trail = runner.Trail{}
}

// filesOf gives the paths of flows, their sub-flows, their locks and their data.
func filesOf(tops ...*flow.Flow) (paths []string) {
	for _, f := range runner.Flows(tops...) {
		paths = append(append(paths, f.File, project.LockPath(f.File)), project.Named(f)...)
	}
	return paths
}

// sourceOf gives a digest of a case's files.
func sourceOf(f *flow.Flow) string {
	digest := sha256.New()
	for _, path := range filesOf(f) {
		content, _ := os.ReadFile(path) // a missing lock counts as an empty one
		fmt.Fprintln(digest, sha256.Sum256(content))
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:8])
}

// repairer lends the explorer to the runner.
type repairer struct{ *Plan }

// Seek implements runner.Repairer.
func (r repairer) Seek(ctx context.Context, scout runner.Scout, lost runner.Lost) ([]flow.Step, error) {
	var harm string
	arrived := func(s *screen.Snapshot) bool {
		e := lost.Find(s)
		if e != nil {
			harm = r.denied.Veto(s, e)
		}
		return e != nil
	}
	options := explore.Options{Actions: repairActions, Time: repairTime, Goal: strings.Join(lost.Names, " "), Rules: r.denied}
	found, err := explore.Seek(ctx, scout, r.secrets, options, arrived)
	if r.remembers && len(found.Learned.Screens) > 0 {
		r.atlas.Add(found.App, found.Learned)
	}
	switch {
	case err != nil:
		return nil, err
	case !found.Arrived:
		return nil, fmt.Errorf("no screen within %d actions has it", found.Actions)
	case harm != "":
		return nil, fmt.Errorf("another screen has such a control, and it was left alone. %s", harm)
	}
	return found.Steps, nil
}
