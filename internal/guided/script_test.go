package guided

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/trace"
)

// fake is a model whose answers a test gives. It lints every question.
type fake struct {
	t         *testing.T
	name      string
	reply     func(model.Question) model.Answer
	questions []model.Question
}

func (f *fake) Name(string) string { return f.name }

func (f *fake) Ask(_ context.Context, q model.Question, record func(trace.ModelCall)) (model.Answer, error) {
	if err := q.Lint(); err != nil {
		f.t.Error(err)
	}
	f.questions = append(f.questions, q)
	record(trace.ModelCall{Role: q.Role, Prompt: q.Prompt})
	return f.reply(q), nil
}

func list(items ...model.Answer) string {
	text, _ := json.Marshal(items)
	return string(text)
}

// stagesOf gives the numbers of the stages that a question is about.
func stagesOf(q model.Question) []string { return q.Schema[len(q.Schema)-1].Items[0].Choices }

var scriptItem = regexp.MustCompile(`^(\+?)(\w+)(?: ([^\[|]*?) ?\[(\d+)\])?(?:\|(.*?))?(\.?)$`)

// scripted gives the replies, which have "; " between them, in turn, and the last from then on.
// A reply is a status with its note, as in "ask|Which account?", or items with ", " between
// them: "ACTION LABEL [NUMBER]|TEXT". A full stop ends a stage, and "+" starts the next.
func scripted(t *testing.T, script string) *fake {
	replies, f := strings.Split(script, "; "), &fake{t: t, name: "openai/fake"}
	f.reply = func(q model.Question) model.Answer {
		reply := replies[min(len(f.questions), len(replies))-1]
		if status, note, _ := strings.Cut(reply, "|"); slices.Contains([]string{statusAsk, statusFault, statusStuck, statusUnclear}, status) {
			return model.Answer{"status": status, "note": note}
		}
		var items []model.Answer
		stage := 0
		for text := range strings.SplitSeq(reply, ", ") {
			parts := scriptItem.FindStringSubmatch(text)
			stage += len(parts[1])
			items = append(items, model.Answer{
				"stage": stagesOf(q)[stage], "action": parts[2], "kind": parts[2], "label": parts[3], "element": parts[4], "text": parts[5],
				"last": map[string]string{".": "yes"}[parts[6]], "reason": "because",
			})
		}
		return model.Answer{"status": statusOK, "steps": list(items...), "checks": list(items...)}
	}
	return f
}

func resolve(t *testing.T, g Guide, app *shop, sentence string) error {
	k := g.NewCase()
	err := k.Resolve(t.Context(), runner.Request{Sentence: sentence}, app)
	k.Ended(err == nil)
	return err
}

// author is a person who gives the answers in turn, and approves or does not.
type author struct {
	answers  []string
	approves bool
	asked    []string
}

func (a *author) Tell(_ context.Context, question string, _ bool) (answer string, _ error) {
	a.asked = append(a.asked, question)
	if len(a.answers) > 0 {
		answer, a.answers = a.answers[0], a.answers[1:]
	}
	return answer, nil
}

func (a *author) Approve(_ context.Context, question string, _ []string) (bool, error) {
	a.asked = append(a.asked, question)
	return a.approves, nil
}
