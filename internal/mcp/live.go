package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/suite"
)

// flowsFolder is where flows are saved, and where a use step's file is looked for.
const flowsFolder = "flows"

// workbench is an app that an agent has open, and what it has done there.
type workbench struct {
	session *suite.Session
	live    *runner.Live // nil after a save
	draft   flow.Flow
	shown   *screen.Snapshot // the screen whose numbers the agent has
}

type launchInput struct {
	App    string            `json:"app,omitempty" jsonschema:"an http(s) URL, a package or bundle id, or an .apk or .app file; by default the project's"`
	Device string            `json:"device,omitempty" jsonschema:"needed only when several are attached"`
	Env    map[string]string `json:"env,omitempty" jsonschema:"variables, which steps use as ${NAME}"`
}

type screenInput struct {
	Picture bool `json:"picture,omitempty" jsonschema:"also give a screenshot"`
}

type saveInput struct {
	Name  string `json:"name" jsonschema:"what the flow shows, as a short sentence"`
	Steps []any  `json:"steps,omitempty" jsonschema:"steps as for act, to save in place of those that were done"`
}

func (s *server) addLiveTools(protocol *sdk.Server) {
	addTool(s, protocol, &sdk.Tool{Name: "launch", Description: "Start the app afresh and show its screen. This begins a new flow."}, s.launch)
	addTool(s, protocol, &sdk.Tool{
		Name: "screen", Description: "Show the screen as numbered elements, once it is at rest.",
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
	}, s.screen)
	addTool(s, protocol, stepsTool("act", "Run steps in order, up to the first that fails, and show the screen. Each waits for its target and acts once.", flow.Acts), s.act)
	addTool(s, protocol, stepsTool("check", "Check the screen. A string is a whole label, and the engine waits for it. Checks that pass become part of the flow.", flow.Checks), s.check)
	addTool(s, protocol, &sdk.Tool{
		Name: "save", Description: "Run the steps that passed since launch once more from a fresh start and, if they pass, save them as a flow with its lock. Typed passwords become variables. Nothing is overwritten.",
	}, s.save)
}

// optionsFor lays what a client asked for over what the server was started with.
func (s *server) optionsFor(in launchInput) (suite.Options, error) {
	if err := refuseApp(in.App); err != nil {
		return suite.Options{}, err
	}
	options := s.options
	options.App, options.Device, options.Given = cmp.Or(in.App, options.App), cmp.Or(in.Device, options.Device), map[string]string{}
	maps.Copy(options.Given, s.options.Given)
	maps.Copy(options.Given, in.Env)
	return options, nil
}

// refuseApp keeps a browser from showing a client the machine's files.
func refuseApp(app string) error {
	if scheme, _, isURL := strings.Cut(app, "://"); isURL && scheme != "http" && scheme != "https" {
		return errors.New("an app's URL must start with http:// or https://")
	}
	return nil
}

func (s *server) launch(ctx context.Context, in launchInput) (answer, error) {
	options, err := s.optionsFor(in)
	if err := errors.Join(err, s.letGo()); err != nil {
		return answer{}, err
	}
	options.Frozen = true
	session, err := suite.OpenSession(options)
	if err != nil {
		return answer{}, err
	}
	b := &workbench{session: session, draft: flow.Flow{App: options.AppToWrite(s.flowsDir())}}
	s.bench, s.lastRun = b, session.Folder.Dir
	if b.live, err = session.Start(ctx, &flow.Flow{Name: "MCP"}); err != nil {
		return answer{}, err
	}
	return b.show(ctx, answer{})
}

// letGo closes the app and its device, if one is open.
func (s *server) letGo() error {
	if s.bench == nil {
		return nil
	}
	s.bench.endCase()
	_, err := s.bench.session.Close()
	s.bench = nil
	return err
}

func (b *workbench) endCase() {
	if b.live != nil {
		b.live.Close()
		b.live = nil
	}
}

func (s *server) open() (*workbench, error) {
	if s.bench == nil || s.bench.live == nil {
		return nil, errors.New("no app is open: call launch")
	}
	return s.bench, nil
}

// show adds the screen to an answer.
func (b *workbench) show(ctx context.Context, a answer) (answer, error) {
	seen, err := b.live.Look(ctx)
	if failure, is := errors.AsType[*runner.StepError](err); is {
		return answer{text: a.text + report.Brief(failure.Step), red: true}, nil
	}
	b.shown = seen
	a.text += seen.Summary() + "\n" + seen.Text()
	return a, err
}

func (s *server) screen(ctx context.Context, in screenInput) (answer, error) {
	b, err := s.open()
	if err != nil {
		return answer{}, err
	}
	a, err := b.show(ctx, answer{})
	if err == nil && in.Picture && !a.red {
		a.picture, err = b.live.Picture(ctx)
	}
	return a, err
}

func (s *server) act(ctx context.Context, in stepsInput) (answer, error) {
	a, err := s.perform(ctx, in, false)
	if err != nil {
		return a, err
	}
	return s.bench.show(ctx, a)
}

func (s *server) check(ctx context.Context, in stepsInput) (answer, error) {
	a, err := s.perform(ctx, in, true)
	if err != nil || !a.red {
		return a, err
	}
	return s.bench.show(ctx, a)
}

func (s *server) perform(ctx context.Context, in stepsInput, onlyChecks bool) (answer, error) {
	b, err := s.open()
	if err != nil {
		return answer{}, err
	}
	steps, err := s.readSteps(in.Steps, func(number int) (flow.Target, error) { return b.numbered(ctx, number) })
	if err != nil {
		return answer{}, err
	}
	for _, step := range steps {
		if spec, _ := flow.Spec(step.Action); onlyChecks && spec.Kind != flow.Checks {
			return answer{}, fmt.Errorf("%s is not a check: use act. Nothing was run", step.Action)
		}
	}
	var a answer
	for i, step := range steps {
		ran, err := b.live.Do(ctx, step)
		for _, one := range ran {
			a.text += report.Brief(one) + "\n"
		}
		if a.red = err != nil; a.red {
			a.text += fmt.Sprintf("Step %d of %d failed and is left out of the flow; any after it were not run.\n", i+1, len(steps))
			break
		}
		b.draft.Steps = append(b.draft.Steps, step)
	}
	return a, nil
}

func (s *server) flowsDir() string { return filepath.Join(s.options.Config.Dir, flowsFolder) }

func (s *server) save(ctx context.Context, in saveInput) (answer, error) {
	b := s.bench
	if b == nil {
		return answer{}, errors.New("there is nothing to save: call launch")
	}
	draft := b.draft
	if draft.Name = strings.TrimSpace(in.Name); draft.Name == "" {
		return answer{}, errors.New("the flow needs a name")
	}
	if in.Steps != nil {
		var err error
		if draft.Steps, err = s.readSteps(in.Steps, nil); err != nil {
			return answer{}, err
		}
	}
	if !runner.HasCheck(&draft) {
		return answer{}, suite.ErrNoCheck
	}
	b.endCase()
	kept, err := b.session.Keep(ctx, s.flowsDir(), &draft)
	switch err = errors.Join(err, b.session.DropDevice()); { // the agent may run the flow by other means next
	case err != nil:
		return answer{}, err
	case kept.Path == "":
		return answer{red: true, text: fmt.Sprintf("Not saved. From a fresh start:\n%s\n%s\nCall save with other steps, or launch again.", describeCase(kept.Case), draft.Text())}, nil
	}
	text := fmt.Sprintf("Saved %s and its lock; commit both.\n%s", kept.Path, draft.Text())
	if len(kept.Needs) > 0 {
		text += "A run must be given " + strings.Join(kept.Needs, ", ") + "."
	}
	return answer{text: text}, nil
}
