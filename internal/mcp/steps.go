package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
)

type stepsInput struct {
	Steps []any `json:"steps"`
}

// stepsTool describes a tool that takes steps, from the action table.
func stepsTool(name, purpose string, kind flow.Kind) *sdk.Tool {
	lines := []string{purpose, "A step is one line of a flow, or the same as an object:"}
	for _, spec := range flow.Actions() {
		if spec.Kind == kind || kind == flow.Acts && spec.Name == flow.Use {
			lines = append(lines, spec.Example+"  # "+spec.Doc)
		}
	}
	lines = append(lines, "A target is a label, or a map of label, contains, id, type, in, below, above, index, value, enabled, checked. {element: 7} is element 7 of the screen last shown.")
	step := &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "string"}, {Type: "object"}}}
	return &sdk.Tool{Name: name, Description: strings.Join(lines, "\n"), InputSchema: &jsonschema.Schema{
		Type: "object", Required: []string{"steps"},
		Properties: map[string]*jsonschema.Schema{"steps": {Type: "array", Items: step, MinItems: new(1)}},
	}}
}

// readSteps checks all the steps before any is run. numbered is nil where no screen is at hand.
func (s *server) readSteps(given []any, numbered func(int) (flow.Target, error)) ([]flow.Step, error) {
	if numbered == nil {
		numbered = func(int) (flow.Target, error) { return flow.Target{}, errors.New("name the element by its label here") }
	}
	f := &flow.Flow{}
	for i, one := range given {
		text, isText := one.(string)
		if !isText {
			encoded, _ := json.Marshal(one) // it was JSON a moment ago
			text = string(encoded)
		}
		step, err := flow.ParseStep(text, numbered)
		if err != nil {
			return nil, fmt.Errorf("step %d: %w Nothing was run", i+1, err)
		}
		f.Steps = append(f.Steps, step)
	}
	var refusal error
	f.Walk(func(step *flow.Step) { refusal = cmp.Or(refusal, s.refuse(step)) })
	if refusal != nil {
		return nil, refusal
	}
	return project.Link(s.flowsDir(), f.Steps)
}

// refuse says why a client may not ask for a step, or gives nil.
func (s *server) refuse(step *flow.Step) error {
	switch {
	case step.Action == flow.Script:
		return errors.New("only a person can add a script step")
	case step.Action == flow.Use || step.Action == flow.AddMedia:
		named := project.Named(&flow.Flow{File: filepath.Join(s.flowsDir(), "step"), Steps: []flow.Step{*step}})
		if _, err := project.Within(s.options.Config, named[0]); err != nil {
			return fmt.Errorf("%s takes a path from the project's folder %q, within the project", step.Action, flowsFolder)
		}
	case strings.Contains(step.App, "${"):
		return errors.New("name the app itself, and not a variable")
	}
	return refuseApp(step.App)
}

// numbered gives the target for an element of the screen last shown, unless the screen has moved on.
func (b *workbench) numbered(ctx context.Context, number int) (flow.Target, error) {
	now, err := b.live.Look(ctx)
	if err != nil || b.shown == nil {
		return flow.Target{}, errors.Join(err, errors.New("call screen first"))
	}
	listed := b.shown.Listed()
	at := slices.IndexFunc(listed, func(e *screen.Element) bool { return e.Number == number })
	if at < 0 {
		return flow.Target{}, fmt.Errorf("the screen has no element %d", number)
	}
	target := locate.Describe(b.shown, listed[at])
	if locate.MovedOn(b.shown, now, listed[at], target) {
		return flow.Target{}, errors.New("the screen has changed since it was shown: call screen")
	}
	return target.Literal(), nil
}
