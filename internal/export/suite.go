package export

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

// compiler makes a Suite of flows and their locks.
type compiler struct {
	suite  *Suite
	config project.Config
	app    string // overrides that of the flows
	books  map[*flow.Flow]*runner.Book
	vault  *vault
	read   map[string]bool // the variables that steps set

	routines map[*flow.Flow]*Routine
	taken    names // by pages, routines and files
	members  map[*Page]names
	elements map[wording][]*Element
	pages    map[string]*Page // by heading

	flow   *flow.Flow
	page   string       // the heading of the screen that the flow has reached
	bound  []Definition // the passwords of the sentence at hand
	faults flow.Faults
}

// compile goes over the flows until it learns of no further secret, since a later step may
// show that an earlier text was one.
func compile(flows []*flow.Flow, base compiler, platform screen.Platform) *compiler {
	base.vault, base.read = &vault{names: map[string]string{}, variables: map[string]bool{}}, map[string]bool{}
	secrets := slices.Clone(base.config.Secrets)
	for _, top := range flows {
		for _, need := range top.Needs() {
			if !slices.ContainsFunc(base.config.Env, func(v flow.Variable) bool { return v.Name == need.Name }) {
				base.vault.reserved = append(base.vault.reserved, need.Name)
			}
		}
		for _, f := range runner.Flows(top) {
			secrets = append(secrets, f.Secrets...)
		}
	}
	for _, name := range secrets {
		base.vault.variables[name] = true
	}
	learned := func() int { return len(base.vault.names) + len(base.vault.variables) + len(base.read) }
	for {
		c, known := base, learned()
		c.start(platform)
		for _, f := range flows {
			c.suite.Files = append(c.suite.Files, c.file(f))
		}
		if learned() == known {
			c.listNeeds()
			return &c
		}
	}
}

func (c *compiler) start(platform screen.Platform) {
	c.suite = &Suite{Platform: platform, Timeout: cmp.Or(c.config.Timeout, 10*time.Second).Seconds(), Quiet: cmp.Or(c.config.Quiet, time.Second).Seconds()}
	c.routines, c.taken, c.members, c.pages = map[*flow.Flow]*Routine{}, names{}, map[*Page]names{}, map[string]*Page{}
	c.elements = map[wording][]*Element{}
}

func (c *compiler) listNeeds() {
	spelt := slices.Collect(maps.Values(c.vault.names))
	c.suite.Needs = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.vault.reserved, spelt))))
	c.suite.Secrets = slices.DeleteFunc(slices.Clone(c.suite.Needs), func(name string) bool {
		return !c.vault.holdsSecret(name) && !slices.Contains(spelt, name)
	})
}

func stem(f *flow.Flow) string {
	return project.BareName(f.File)
}

func orElse(name Name, otherwise string) Name {
	if len(name) == 0 {
		return Name{otherwise}
	}
	return name
}

func (c *compiler) file(f *flow.Flow) *File {
	name := orElse(fileName(stem(f)), "flow")
	file := &File{Name: c.taken.take(name, "test"), App: c.appOf(f), Clear: f.Reset == flow.ResetClear}
	title := c.vault.mask(cmp.Or(f.Name, f.Task, stem(f)))
	shared := c.define(nil, c.config.Env...)
	c.page = ""
	if len(f.Data) == 0 {
		test := c.body(f)
		test.Name, test.Title, test.Variables = name, title, c.define(shared, f.Env...)
		file.Tests = []*Routine{test}
	}
	for i, row := range f.Data {
		// The flow's env may use the row, and the row may use the flow's env and overrides it.
		variables := c.define(c.define(c.define(shared, row...), without(f.Env, row)...), row...)
		file.Tests = append(file.Tests, &Routine{
			Name: append(slices.Clone(name), "row", fmt.Sprint(i+1)), Title: fmt.Sprintf("%s (row %d)", title, i+1),
			Variables: variables, Steps: []Step{{Op: "use", Routine: c.routine(f)}},
		})
	}
	return file
}

// appOf leaves to the environment an app that is for another platform, or that may hold a secret.
func (c *compiler) appOf(f *flow.Flow) string {
	platform := string(c.suite.Platform)
	app := cmp.Or(c.app, f.App[platform], f.App[""], c.config.App[platform], c.config.App[""])
	address, err := url.Parse(app)
	isWeb := err == nil && address.Host != ""
	if isWeb != (c.suite.Platform == screen.Web) || isWeb && address.User != nil || strings.Contains(c.vault.mask(app), "${") {
		return ""
	}
	return app
}

func (c *compiler) routine(f *flow.Flow) *Routine {
	if c.routines[f] == nil {
		r := c.body(f)
		r.Name, r.Title = c.taken.take(orElse(fileName(stem(f)), "shared"), "steps"), c.vault.mask(cmp.Or(f.Name, stem(f)))
		c.routines[f], c.suite.Routines = r, append(c.suite.Routines, r)
	}
	return c.routines[f]
}

func (c *compiler) body(f *flow.Flow) *Routine {
	caller := c.flow
	c.flow = f
	defer func() { c.flow = caller }()
	if f.Maestro {
		c.faults = append(c.faults, flow.Fault{File: f.File, Message: "This is a Maestro flow. Convert it with artemis import, and export that."})
		return &Routine{}
	}
	return &Routine{Steps: slices.Concat(c.steps(f.Before), c.steps(f.Steps), c.steps(f.Assert)), After: c.steps(f.After)}
}
