package maestro

import (
	"slices"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/flow"
)

// command is one row of the table that the parser, the manual and the refusals by platform
// all come from. Each group of rows stands in the file that translates it.
type command struct {
	name string
	// main is the key that a value which is no map stands for.
	main string
	// keys are those that it takes besides label and optional. A ! marks one that it needs.
	keys      string
	platforms []string // nil: all of them
	translate func(*call) []flow.Step
	example   string
	meaning   string
	refusal   string // why it is not supported at all
}

// aSelector is the main key of a command whose value is a selector.
const aSelector = "selector"

var (
	phones    = []string{"android", "ios"}
	allButIOS = []string{"android", "web"}
)

// table is made on first use. Its rows lead back to it, so it cannot be a sync.OnceValue.
var table struct {
	sync.Once
	rows []command
}

func commandTable() []command {
	table.Do(func() {
		table.rows = slices.Concat(touchCommands(), checkCommands(), textCommands(), appCommands(), deviceCommands(), controlCommands())
	})
	return table.rows
}

func commandNamed(name string) *command {
	rows := commandTable()
	for i := range rows {
		if rows[i].name == name {
			return &rows[i]
		}
	}
	return nil
}

// keyNames gives its keys, those that every command has last.
func (c *command) keyNames() []string {
	return append(strings.Fields(strings.ReplaceAll(c.keys, "!", "")), "label", "optional")
}

// just translates a command that is one step with no parts of its own.
func just(action flow.Action, arg string) func(*call) []flow.Step {
	return func(*call) []flow.Step { return one(flow.Step{Action: action, Arg: arg}) }
}
