package suite

import (
	"github.com/artemis/artemis/internal/guided"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
)

// newGuide sets up the chain that a stage goes down: rules, the sources here, the cache, the
// model. A run that records anew takes nothing from earlier ones.
func (p *Plan) newGuide() guided.Guide {
	guide := guided.Guide{Finder: locate.Finder{Synonyms: p.Config.Synonyms}}
	if p.model != nil {
		guide.Model = p.model
	}
	if p.Config.Dir == "" {
		return guide
	}
	guide.Navigator = p.atlas
	path := project.CachePath(p.Config)
	guide.Cache = guided.NewCache(
		func() ([]byte, error) { return project.ReadText(path) },
		func(text []byte) error { return project.WriteFile(path, text) },
	)
	if guide.Anew = p.Record; !p.Record {
		guide.Sources = append(guide.Sources, guided.NewLibrary(func() []*lock.Lock { return project.Locks(p.Config) }))
	}
	return guide
}

// lendModel gives a case what a named model can do for it.
func (p *Plan) lendModel(c runner.Case) runner.Case {
	if p.model != nil {
		c.Resolver, c.Adviser = p.guide.NewCase(), guided.Adviser{Model: p.model}
	}
	return c
}
