package project

import "github.com/artemis/artemis/internal/flow"

// Explore holds a project's settings for the explorer.
type Explore struct {
	SetUp       string // the flow to run after each launch; opens from the working directory
	Allow, Deny []string
}

func readExplore(r *flow.Reader, c *Config, n *flow.Node) {
	flow.ReadMap(r, n, "explore", []flow.Key[Explore]{
		{Name: "setup", Read: func(r *flow.Reader, e *Explore, n *flow.Node) { e.SetUp = beside(r.File, r.Words(n)) }},
		{Name: "allow", Read: func(r *flow.Reader, e *Explore, n *flow.Node) { e.Allow = r.Texts(n) }},
		{Name: "deny", Read: func(r *flow.Reader, e *Explore, n *flow.Node) { e.Deny = r.Texts(n) }},
	}, &c.Explore)
}
