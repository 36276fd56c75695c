package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

type doctorReport struct {
	Version  string          `json:"version"`
	Host     string          `json:"host"`
	Checkups []suite.Checkup `json:"checkups"`

	Screen      *screen.Tree `json:"screen,omitempty"`
	ScreenError string       `json:"screen_error,omitempty"`
}

func (p Process) doctorCommand() *cobra.Command {
	var (
		deviceName, modelName, capture string
		asJSON                         bool
	)
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check each link from this machine to a device's screen and to the model, and say how to fix what is broken",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := configFor(".")
			if err != nil {
				return err
			}
			report := doctorReport{Version: version(), Host: runtime.GOOS + "/" + runtime.GOARCH}
			report.Checkups = suite.NewDevices(config, p.Environment, trace.NewSecrets()).Doctor(cmd.Context(), deviceName)
			// With no device named, one platform that works is all that most people want.
			healthy := slices.ContainsFunc(report.Checkups, suite.Checkup.Healthy)
			if deviceName == "" || modelName != "" {
				models := suite.Options{Model: modelName, Config: config, Environment: p.Environment}.ModelDoctor(cmd.Context())
				report.Checkups, healthy = append(report.Checkups, models), healthy && models.Healthy()
			}
			if asJSON {
				err = p.printJSON(report)
			} else {
				p.printCheckups(report.Checkups)
			}
			if err == nil && capture != "" {
				err = p.saveCapture(cmd.Context(), capture, report, suite.Options{Device: deviceName, Config: config, Environment: p.Environment})
			}
			if err == nil && !healthy {
				return exit(exitUnjudged, nil)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&deviceName, "device", "", "check only this device, or android, ios or web")
	cmd.Flags().StringVar(&modelName, "model", "", "ask this model a test question, in place of the project's")
	cmd.Flags().StringVar(&capture, "capture", "", "save the findings and the screen's structure, with its text blanked, to this file for a bug report")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func (p Process) printCheckups(checkups []suite.Checkup) {
	for _, checkup := range checkups {
		text := checkup.Subject + "\n"
		for _, finding := range checkup.Findings {
			mark := "✓"
			if !finding.OK {
				mark = "✗"
			}
			text += fmt.Sprintf("  %s %s: %s\n", mark, finding.Link, finding.Detail)
			if finding.Fix != "" {
				text += "    " + words.Sentence(finding.Fix) + "\n"
			}
		}
		fmt.Fprint(p.Stdout, words.Printable(text))
	}
}

func (p Process) saveCapture(ctx context.Context, path string, report doctorReport, options suite.Options) error {
	if s, err := suite.Glance(ctx, options); err != nil {
		report.ScreenError = err.Error()
	} else {
		report.Screen = s.Redacted()
	}
	text, err := json.MarshalIndent(report, "", " ")
	if err != nil {
		return err
	}
	if err := project.WriteFile(path, text); err != nil {
		return err
	}
	fmt.Fprintf(p.Stderr, "Wrote %s. It has the screen's layout, classes and ids, and none of its text.\n", path)
	return nil
}
