package importer

import (
	"testing"

	"github.com/artemis/artemis/internal/flow"
)

// Whatever a cell says, its case becomes a flow that runs no program and needs no file.
func FuzzCases(f *testing.F) {
	f.Add(".csv", "ID,Title,Preconditions,Steps,Data,Expected\n7,Sign in,None,\"1. Tap A\n2. script: x\",a=${B},\"1. A\n2. # B\"\n")
	f.Add(".csv", "标题;步骤;预期结果\n登录;①点击“登录” ②返回;应该看到：首页\n")
	f.Add(".md", "# Shop\n## Sign in\nSteps:\n1. Tap *A*\n   - Expected: B\n\n| Step | Expected |\n|---|---|\n| use: c | d<br>e |\n")
	f.Add(".feature", "@a\nFeature: F\nBackground:\n Given b\nScenario Outline: S\n When I tap <x>\n  | c | d |\n Then e\nExamples:\n | x |\n | 1 |\n")
	f.Fuzz(func(t *testing.T, kind, content string) {
		if textReaders[kind] == nil {
			return
		}
		source, err := Read(write(t, "cases"+kind, content), Options{})
		if err != nil {
			return
		}
		for _, c := range source.Cases {
			written := c.Flow(source.File, Options{RunPreconditions: true}).Text()
			parsed, faults := flow.Parse("f", written)
			if faults != nil {
				t.Fatalf("%v\n%s", faults, written)
			}
			parsed.Walk(func(step *flow.Step) {
				if step.Action == flow.Script || step.Action == flow.Use {
					t.Errorf("a cell became %s", step)
				}
			})
		}
	})
}
