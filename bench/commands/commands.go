//go:build unix

package main

import "fmt"

// command is one row of the table.
type command struct {
	name    string
	usual   int // the size of its input, in units; 0 when it has only one
	units   string
	inputs  []generator
	args    string
	onPhone bool
	// talk uses a server, and ends it.
	talk func(*server) error
	// says is what its output must hold, with # for the size.
	says string
}

// A generator writes an input of some size into a project's folder.
type generator func(s *seed, dir string, size int) error

func (c command) input() string {
	if c.usual == 0 {
		return c.units
	}
	return fmt.Sprint(c.usual, " ", c.units)
}

func commands() []command {
	of := func(inputs ...generator) []generator { return inputs }
	imports := func(name, path string, input generator) command {
		return command{name: "import " + name, usual: 30, units: "cases", inputs: of(input), args: "import --out flows " + path, says: "# flows in flows"}
	}
	exports := func(target string) command {
		return command{name: "export --to " + target, usual: 20, units: "flows", inputs: of(flows), args: "export flows --out tests --to " + target, says: "Exported # flows"}
	}
	return []command{
		{name: "--version", args: "--version", says: "artemis version"},
		{name: "check FLOW", units: "One flow with its lock", inputs: of(oneFlow), args: "check flows", says: "1 flow, no faults"},
		{name: "check FOLDER", usual: 30, units: "flows", inputs: of(flows), args: "check flows", says: "# flows, no faults"},
		{name: "check LONG", usual: 40, units: "steps in one flow", inputs: of(longFlow), args: "check flows", says: "1 flow, no faults"},
		{name: "run FOLDER", usual: 1, units: "flow", inputs: of(flows), args: "run flows --frozen", onPhone: true, says: "# passed"},
		{name: "run --name", usual: 30, units: "flows, of which one runs", inputs: of(flows), args: "run flows --frozen --name case-0000", onPhone: true, says: "1 passed"},
		{name: "run --fail-fast", usual: 30, units: "rows of data, of which the first fails", inputs: of(dataRows), args: "run flows --frozen --fail-fast", onPhone: true, says: "1 failed"},
		{name: "inspect", usual: 100, units: "nodes", inputs: of(hierarchy), args: "inspect screen.xml", says: "Checkout"},
		{name: "inspect --json", usual: 100, units: "nodes", inputs: of(hierarchy), args: "inspect screen.xml --json", says: "Checkout"},
		{name: "inspect --like", usual: 100, units: "nodes", inputs: of(hierarchy), args: "inspect screen.xml --like screen.xml --bounds " + checkoutBounds, says: "Checkout"},
		{name: "inspect --log", usual: 5000, units: "lines", inputs: of(logcat), args: "inspect --log logcat.txt", says: "after # lines"},
		imports("CSV", "cases.csv", sheetAsCSV),
		imports("Excel", "cases.xlsx", workbook),
		imports("Markdown", "cases.md", markdown),
		imports("Gherkin", "cases.feature", gherkin),
		imports("Maestro", "maestro", maestroFlows),
		exports("appium-python"),
		exports("maestro"),
		{name: "report", usual: 30, units: "cases", inputs: of(run("run")), args: "report run", says: "# cases: passed"},
		{name: "report --zip", usual: 30, units: "cases", inputs: of(run("run")), args: "report run --zip run.zip", says: "# cases: passed"},
		{name: "report A B", usual: 15, units: "cases in each", inputs: of(run("a"), run("b")), args: "report a b --out merged", says: "cases: passed"},
		{name: "accept", usual: 10, units: "heals", inputs: of(flows, run("run"), heals), args: "accept run", says: "Accepted."},
		{name: "map", usual: 20, units: "screens", inputs: of(screens), args: "map", says: "# screens"},
		{name: "map smoke", usual: 20, units: "screens", inputs: of(screens), args: "map smoke", says: "new flows"},
		{name: "mcp", usual: 20, units: "screens, and a call of map", inputs: of(screens), args: "mcp", talk: askForMap, says: "Aisle"},
		{name: "studio", usual: 30, units: "flows, and their list", inputs: of(flows), args: "studio", talk: askForFlows, says: "case-0000.yaml"},
	}
}
