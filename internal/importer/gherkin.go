package importer

import (
	"cmp"
	"fmt"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

const isComment fate = "a comment"

// readGherkin gives a case for each scenario, and for each row of an outline's examples.
func (s *Source) readGherkin(text string, _ Options) error {
	l, lines, err := textLedger(text, imported)
	if err != nil {
		return err
	}
	ids := (&messages.Incrementing{}).NewId
	document, err := gherkin.ParseGherkinDocument(strings.NewReader(text), ids)
	if err != nil {
		return gherkinFault(err, text)
	}
	for _, comment := range document.Comments {
		l.mark(isComment, int(comment.Location.Line))
	}
	if feature := document.Feature; feature != nil {
		scenarios, err := scenariosOf(feature, l)
		if err != nil {
			return err
		}
		for _, pickle := range gherkin.Pickles(*document, s.File, ids) {
			if len(pickle.Steps) > 0 {
				s.Cases = append(s.Cases, scenarios[pickle.AstNodeIds[0]].caseOf(pickle, feature))
			}
		}
	}
	s.Parts = append(s.Parts, l.close("", lines, nil))
	return nil
}

var gherkinPlace = words.Regexp(`\((\d+):\d+\): (.*)`)

func gherkinFault(err error, text string) error {
	match := gherkinPlace().FindStringSubmatch(err.Error())
	if match == nil {
		return fmt.Errorf("it is not Gherkin: %w", err)
	}
	cause, _, _ := strings.Cut(match[2], ", got") // the line itself may hold a password
	hint := ""
	if strings.Contains(cause, "#FeatureLine") {
		hint = `. For another language than English, start the file with a line such as "# language: zh-CN"`
	}
	if strings.Contains(text, "：") {
		hint += ". The colon after a keyword must be an ASCII one"
	}
	return fmt.Errorf("line %s is not Gherkin (%s)%s", match[1], cause, hint)
}

type scenario struct {
	*messages.Scenario
	rule string
}

// scenariosOf finds the scenarios by their ids, and notes those that give no case.
func scenariosOf(feature *messages.Feature, l ledger) (map[string]scenario, error) {
	found := map[string]scenario{}
	shared, steps := 0, 0 // of the backgrounds; of all cases
	add := func(background *messages.Background, s *messages.Scenario, rule string) {
		if background != nil {
			shared += len(background.Steps)
		}
		if s == nil {
			return
		}
		found[s.Id] = scenario{s, rule}
		rows := 0
		for _, examples := range s.Examples {
			rows += len(examples.TableBody)
		}
		steps += max(1, rows) * (shared + len(s.Steps))
		if len(s.Steps) == 0 {
			l.mark(noSteps, int(s.Location.Line))
		} else if len(s.Examples) > 0 && rows == 0 {
			for _, step := range s.Steps {
				l.mark("an outline with no examples", int(s.Location.Line), int(step.Location.Line))
			}
		}
	}
	for _, child := range feature.Children {
		if add(child.Background, child.Scenario, ""); child.Rule != nil {
			for _, inner := range child.Rule.Children {
				add(inner.Background, inner.Scenario, child.Rule.Name)
			}
		}
	}
	if steps > maxRows {
		return nil, fmt.Errorf("with its examples written out, the file has more than %d steps. Split it", maxRows)
	}
	return found, nil
}

func (s scenario) caseOf(pickle *messages.Pickle, feature *messages.Feature) Case {
	c := Case{Place: linePlace(int(s.Location.Line)), Title: cmp.Or(pickle.Name, feature.Name), Section: feature.Name}
	for _, examples := range s.Examples {
		for _, row := range examples.TableBody {
			if row.Id != pickle.AstNodeIds[len(pickle.AstNodeIds)-1] {
				continue
			}
			c.Place = linePlace(int(row.Location.Line))
			for i, value := range row.Cells {
				c.set("", examples.TableHeader.Cells[i].Value, value.Value)
			}
			if pickle.Name == s.Name {
				c.Title += fmt.Sprintf(" (%s)", c.Place) // and not its values, which may be secret
			}
		}
	}
	c.set("", "Feature", feature.Description)
	c.set("", "Rule", s.rule)
	c.set("", "Description", s.Description)
	for _, tag := range pickle.Tags {
		c.Tags = append(c.Tags, strings.TrimPrefix(tag.Name, "@"))
	}
	for _, step := range pickle.Steps {
		text, acts := withoutSubject(step.Text)
		if data := argumentOf(step.Argument); data != "" {
			text = withData(step.Text, data)
		}
		if step.Type != messages.PickleStepType_OUTCOME || acts {
			c.Steps = append(c.Steps, Step{Do: text})
			continue
		}
		if len(c.Steps) == 0 {
			c.Steps = append(c.Steps, Step{})
		}
		last := &c.Steps[len(c.Steps)-1]
		last.Expect = append(last.Expect, text)
	}
	return c
}

var firstPerson = words.Regexp(`^(?:I |我)\s*`)

// withoutSubject makes `Tap "OK"` of `I tap "OK"`, when that is a direct action.
func withoutSubject(text string) (sentence string, acts bool) {
	subject := firstPerson().FindString(text)
	if subject == "" {
		return text, false
	}
	step := flow.ParseSentence(text[len(subject):])
	if spec, _ := flow.Spec(step.Action); spec.Kind != flow.Acts && !step.StandsAlone() {
		return text, false
	}
	return text[len(subject):], true
}

func argumentOf(argument *messages.PickleStepArgument) string {
	var parts []string
	if argument != nil && argument.DocString != nil {
		parts = append(parts, argument.DocString.Content)
	}
	if argument != nil && argument.DataTable != nil {
		for _, row := range argument.DataTable.Rows {
			var values []string
			for _, c := range row.Cells {
				values = append(values, c.Value)
			}
			parts = append(parts, strings.Join(values, " | "))
		}
	}
	return strings.Join(parts, "\n")
}
