package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/artemis/artemis/internal/flow"
)

// task is one of DroidTask's: an instruction, and the screens and steps of a person who followed it.
type task struct {
	Instruction string `yaml:"task_name"`
	Records     []record

	name string
}

type record struct {
	State  string `yaml:"State"`  // the screen, as a tree of tags
	Action string `yaml:"Action"` // touch, input_text or scroll
	Choice any    `yaml:"Choice"` // the id of the element, or -1 at the end
	Input  any    `yaml:"Input"`
}

func (r record) choice() string { return fmt.Sprint(r.Choice) }
func (r record) isEnd() bool    { return r.choice() == "-1" }

func loadTasks(dir string) (tasks []*task, err error) {
	err = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if fits, _ := filepath.Match("task*.yaml", filepath.Base(path)); err != nil || !fits {
			return err
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		t := &task{name: onDroidTask + "-" + filepath.Base(filepath.Dir(path)) + "-" + strings.TrimSuffix(filepath.Base(path), ".yaml")[len("task"):]}
		if err := yaml.Unmarshal(text, t); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if len(t.Records) < 2 || !t.Records[len(t.Records)-1].isEnd() {
			return fmt.Errorf("%s: it has no steps, or no end", path)
		}
		tasks = append(tasks, t)
		return nil
	})
	if err == nil && len(tasks) == 0 {
		err = fmt.Errorf("there is no taskN.yaml under %s", dir)
	}
	return tasks, err
}

// tryTask runs the instruction as one step on a stand-in phone that plays the recording.
// The verdict does not count, since a task has nothing to check.
func (b *bench) tryTask(ctx context.Context, dir string, t *task) (result, error) {
	tool, err := b.newTool(dir, t.asCase())
	if err != nil {
		return result{}, err
	}
	defer tool.close()
	app := newRecording(t)
	if err := tool.plugIn(app); err != nil {
		return result{}, err
	}
	// A flow with no check at all is refused.
	text := "steps:\n  - " + strconv.Quote(flow.Literal(t.Instruction)) + "\n  - notSee: keeps stopping\n"
	if err := os.WriteFile(filepath.Join(dir, "task.yaml"), []byte(text), 0o644); err != nil {
		return result{}, err
	}
	r := result{Steps: len(t.Records) - 1}
	r.Write, err = tool.run(ctx, "run", "task.yaml", "--model", tool.model)
	r.StepsRight, r.Write.Shortfall = app.score()
	return r, err
}

// asCase gives the recorded steps to the scripted models, by the labels of their elements.
func (t *task) asCase() *testCase {
	c := &testCase{Name: t.name, Prose: t.Instruction}
	for _, r := range t.Records[:len(t.Records)-1] {
		step := flow.Step{Action: flow.Scroll, Arg: flow.Down}
		if r.Action != "scroll" {
			step = flow.Step{Action: flow.Tap, Target: targetOf(layOut(r.State), r.choice())}
		}
		if r.Action == "input_text" {
			step.Action, step.Arg = flow.Input, fmt.Sprint(r.Input)
		}
		c.reference = append(c.reference, referenceStep{Step: step})
	}
	return c
}
