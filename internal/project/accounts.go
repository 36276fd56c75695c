package project

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
)

// readAccounts wants the same variables in every row, since a case may run on any worker.
func readAccounts(r *flow.Reader, c *Config, n *flow.Node) {
	namesOf := func(row []flow.Variable) (names []string) {
		for _, variable := range row {
			names = append(names, variable.Name)
		}
		slices.Sort(names)
		return names
	}
	for _, row := range n.Items() {
		c.Accounts = append(c.Accounts, r.Variables(row))
		if !slices.Equal(namesOf(c.Accounts[0]), namesOf(c.Accounts[len(c.Accounts)-1])) {
			r.Faultf(row.Line, "Every account must have the same variables as the first.")
		}
	}
}
