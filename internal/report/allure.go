package report

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/artemis/artemis/internal/trace"
)

type allureItem struct {
	Name        string             `json:"name"`
	Status      string             `json:"status"`
	Details     allureDetails      `json:"statusDetails"`
	Stage       string             `json:"stage"`
	Start       int64              `json:"start"`
	Stop        int64              `json:"stop"`
	Steps       []allureItem       `json:"steps,omitempty"`
	Attachments []allureAttachment `json:"attachments,omitempty"`
}

type allureResult struct {
	allureItem
	UUID       string       `json:"uuid"`
	HistoryID  string       `json:"historyId"`
	FullName   string       `json:"fullName"`
	Labels     []allurePair `json:"labels"`
	Parameters []allurePair `json:"parameters"`
}

type allureDetails struct {
	Message string `json:"message,omitempty"`
	Trace   string `json:"trace,omitempty"`
	Flaky   bool   `json:"flaky,omitempty"`
	Muted   bool   `json:"muted,omitempty"`
}

type allurePair struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type allureAttachment struct {
	Name   string `json:"name"`
	Source string `json:"source"`
	Type   string `json:"type"`
}

func allureStatus(v trace.Verdict) string {
	switch {
	case v.Green():
		return "passed"
	case v == trace.Failed, v == trace.Skipped:
		return string(v)
	}
	return "broken"
}

func allureID(parts ...any) string {
	digest := sha256.Sum256(fmt.Appendln(nil, parts...))
	return fmt.Sprintf("%x", digest[:16])
}

// WriteAllure adds the run in dir to a folder of Allure results, with a picture of each red step.
func WriteAllure(out string, run *trace.Run, dir string) error {
	folder, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var faults []error
	write := func(result allureResult) {
		faults = append(faults, writeFile(filepath.Join(out, result.UUID+"-result.json"), func(w io.Writer) error { return json.NewEncoder(w).Encode(result) }))
	}
	seen := map[string]int{}
	for c, err := range run.WholeCases() {
		if err != nil {
			return err
		}
		result := caseAsAllure(run, c)
		// Allure would take a second result with the same history for a retry, and show only that.
		if seen[result.HistoryID]++; seen[result.HistoryID] > 1 {
			result.HistoryID = allureID(result.HistoryID, seen[result.HistoryID])
		}
		for i, step := range c.Steps {
			if !step.Red() {
				continue
			}
			if picture, err := folder.ReadFile(step.After); err == nil {
				name := allureID(run.ID, step.Number) + "-attachment.jpg"
				result.Steps[i].Attachments = []allureAttachment{{"Screen", name, "image/jpeg"}}
				faults = append(faults, os.WriteFile(filepath.Join(out, name), picture, 0o666))
			}
		}
		write(result)
	}
	for _, missing := range standIns(run) {
		item := allureItem{Name: missing.Name, Status: "broken", Details: allureDetails{Message: run.Message()}, Stage: "interrupted"}
		write(allureResult{allureItem: item, UUID: allureID(run.ID, missing.Name), HistoryID: allureID(run.ID, missing.Name), FullName: missing.Name})
	}
	return errors.Join(faults...)
}

func caseAsAllure(run *trace.Run, c *trace.Case) allureResult {
	verdict, at := c.Verdict(), c.Started.UnixMilli()
	result := allureResult{
		allureItem: allureItem{
			Name: c.Name, Status: allureStatus(verdict), Stage: "finished", Start: at, Stop: at + c.MS,
			Details: allureDetails{Message: c.Message(), Flaky: verdict == trace.Flaky, Muted: c.Quarantined},
		},
		UUID: allureID(run.ID, c.Number), HistoryID: allureID(c.Key, c.Name, c.Platform), FullName: c.File + " " + c.Name,
		Labels:     []allurePair{{"framework", suiteName}, {"suite", c.File}, {"thread", c.Device}},
		Parameters: []allurePair{{"platform", c.Platform}, {"device", c.Device}},
	}
	if c.Quarantined {
		result.Status, result.Details.Message = "skipped", quarantineNote(c)
	}
	for _, tag := range c.Tags {
		result.Labels = append(result.Labels, allurePair{"tag", tag})
	}
	if verdict == trace.Healed {
		result.Labels = append(result.Labels, allurePair{"tag", string(verdict)})
	}
	if failure := c.Failure(); failure != nil {
		result.Details.Trace = Brief(failure)
	}
	for _, step := range c.Steps {
		result.Steps = append(result.Steps, allureItem{
			Name: step.Text, Status: allureStatus(step.Verdict), Stage: "finished", Start: at, Stop: at + step.MS,
			Details: allureDetails{Message: step.Message, Trace: strings.Join(step.Details, "\n")},
		})
		at += step.MS
	}
	return result
}

func quarantineNote(c *trace.Case) string {
	return plain(strings.TrimSpace(fmt.Sprintf("Quarantined, and %s. %s", c.Verdict(), c.Message())))
}
