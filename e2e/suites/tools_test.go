//go:build long

// These tests give our results to the tools that read them, which they install.

package suites

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/artemis/artemis/bench/apps"
)

var allureOut = flag.String("allure", "", "a folder for the Allure report, to look at")

// mixedRun leaves in "out" a run with a case of each kind, and its Allure results in "allure".
func mixedRun(t *testing.T) *rack {
	r := newRack(t, 1, "")
	var helps atomic.Int32
	r.onTap = func(_ int, label string) bool { return label != "Help" || helps.Add(1) > 1 }
	r.write("flows/passed.yaml", "tags: [smoke]\n"+passes)
	r.write("flows/failed.yaml", `name: "<b>登录</b> & ]]>"`+"\n"+fails)
	r.write("flows/flaky.yaml", "steps: [tap: Help, {see: Done, timeout: 1}]")
	r.write("flows/error.yaml", "steps: [Buy the cheapest lamp and pay]")
	r.write("flows/apart.yaml", "tags: [quarantined]\n"+fails)
	r.run(1, "1 failed, 1 error, 1 flaky, 1 passed, 1 quarantined", "--retries", "1", "--out", r.path("out"), "--allure", r.path("allure"))
	return r
}

func (r *rack) tool(program string, args ...string) {
	r.Helper()
	process := exec.CommandContext(r.Context(), program, args...)
	process.Dir, process.Env = r.dir, append(slices.Clone(r.env), "ALLURE_NO_ANALYTICS=true")
	if output, err := process.CombinedOutput(); err != nil {
		r.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
}

// The schema is junit-10.xsd of Jenkins's xUnit plugin, of which pytest's source has a copy.
func TestJUnitFitsTheSchema(t *testing.T) {
	r := mixedRun(t)
	r.run(1, "not started", "--fail-fast", "--name", "登录", "--name", "passed", "--out", r.path("stopped"))
	r.tool("python3", "-m", "venv", "venv")
	r.tool(r.path("venv/bin/pip"), "install", "--quiet", "xmlschema==3.4.3")
	r.tool(r.path("venv/bin/pip"), "download", "--quiet", "--no-deps", "--no-binary", "pytest", "pytest==8.3.5")
	const schema = "pytest-8.3.5/testing/example_scripts/junit-10.xsd"
	r.tool("tar", "-xzf", "pytest-8.3.5.tar.gz", schema)
	validator := r.path("venv/bin/xmlschema-validate")
	r.tool(validator, "-v", "--schema", schema, "out/junit.xml", "stopped/junit.xml")

	r.write("wrong.xml", strings.Replace(r.read("out/junit.xml"), "<testcase ", `<testcase odd="1" `, 1))
	if exec.CommandContext(t.Context(), validator, "--schema", r.path(schema), r.path("wrong.xml")).Run() == nil {
		t.Error("the validator takes an attribute that the schema lacks")
	}
}

func TestAllureRendersOurResults(t *testing.T) {
	r := mixedRun(t)
	allure, err := apps.NPM(t.Context(), "allure-commandline", "2.46.1")
	r.must(err)
	r.tool("sh", filepath.Join(allure, "dist/bin/allure"), "generate", "allure", "--output", "report")
	pages, err := filepath.Glob(r.path("report/data/test-cases/*.json"))
	r.must(err)
	var got []string
	for _, page := range pages {
		var shown struct {
			Name, Status string
			Flaky        bool
			TestStage    struct{ StepsCount, AttachmentsCount int }
		}
		text, err := os.ReadFile(page)
		r.must(err)
		r.must(json.Unmarshal(text, &shown))
		got = append(got, shown.Name+"="+shown.Status)
		if shown.TestStage.StepsCount == 0 || shown.Flaky != (shown.Name == "flaky") || shown.Status == "failed" && shown.TestStage.AttachmentsCount == 0 {
			t.Errorf("Allure shows %+v", shown)
		}
	}
	slices.Sort(got)
	if want := []string{"<b>登录</b> & ]]>=failed", "apart=skipped", "error=broken", "flaky=passed", "passed=passed"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if *allureOut != "" {
		r.must(os.CopyFS(*allureOut, os.DirFS(r.path("report"))))
	}
}

func TestAnMCPClientOfAnotherSDKLeavesAFlowThatReplays(t *testing.T) {
	sdk, err := apps.NPM(t.Context(), "@modelcontextprotocol/sdk", "1.32.2")
	r := newRack(t, 1, "")
	r.must(err)
	agent, err := filepath.Abs("testdata/agent.cjs")
	r.must(err)
	r.env = append(r.env, asArtemis+"=1", "NODE_PATH="+filepath.Dir(filepath.Dir(sdk)))
	r.tool("node", append([]string{agent, os.Args[0], "mcp"}, r.devices()...)...)
	r.run(0, "1 passed", "--frozen")
}
