package project

import (
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/flow"
)

// Budget is how much a run may ask of its models. What is not set is zero.
type Budget struct {
	Calls, Tokens int
	Timeout       time.Duration // for one call
}

// readModel takes one name for all roles, or a map of roles and names.
func readModel(r *flow.Reader, c *Config, n *flow.Node) {
	if _, isMap := n.Value().(map[string]any); !isMap {
		c.Model = r.Words(n)
		return
	}
	var keys []flow.Key[[]string]
	for _, role := range []string{"all", "perceive", "decide", "generate"} {
		keys = append(keys, flow.Key[[]string]{Name: role, Read: func(r *flow.Reader, parts *[]string, n *flow.Node) {
			*parts = append(*parts, role+"="+r.Words(n))
		}})
	}
	var parts []string
	flow.ReadMap(r, n, "model", keys, &parts)
	c.Model = strings.Join(parts, ",")
}

func readBudget(r *flow.Reader, c *Config, n *flow.Node) {
	flow.ReadMap(r, n, "budget", []flow.Key[Budget]{
		{Name: "calls", Read: func(r *flow.Reader, b *Budget, n *flow.Node) { b.Calls = readLimit(r, n) }},
		{Name: "tokens", Read: func(r *flow.Reader, b *Budget, n *flow.Node) { b.Tokens = readLimit(r, n) }},
		{Name: "timeout", Read: func(r *flow.Reader, b *Budget, n *flow.Node) { b.Timeout = r.Duration(n) }},
	}, &c.Budget)
}

func readLimit(r *flow.Reader, n *flow.Node) int {
	text := r.Words(n)
	limit, err := strconv.Atoi(text)
	if text != "" && (err != nil || limit < 1) {
		r.Faultf(n.Line, "%q is not a limit: write a whole number above 0, in digits only.", text)
	}
	return limit
}
