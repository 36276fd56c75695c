package suite

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/model"
)

// The environment variables that name the models and limit their use.
const (
	ModelVariable        = "ARTEMIS_MODEL"
	modelCallsVariable   = "ARTEMIS_MODEL_CALLS"
	modelTokensVariable  = "ARTEMIS_MODEL_TOKENS"
	modelTimeoutVariable = "ARTEMIS_MODEL_TIMEOUT"
)

// OpenModel gives the models that the project, the environment and the options name, each
// overriding the one before, with a fresh budget. It gives nil when they name none.
func (o Options) OpenModel() (*model.Client, error) {
	names, err := model.ParseNames(o.Config.Model, o.Environment.Get(ModelVariable), o.Model)
	if err != nil || names == (model.Names{}) {
		return nil, err
	}
	settings := model.Settings{Names: names, Deadline: o.Config.Budget.Timeout}
	if settings.Budget.Calls, err = o.limit(modelCallsVariable, o.Config.Budget.Calls); err != nil {
		return nil, err
	}
	if settings.Budget.Tokens, err = o.limit(modelTokensVariable, o.Config.Budget.Tokens); err != nil {
		return nil, err
	}
	if text := o.Environment.Get(modelTimeoutVariable); text != "" {
		if settings.Deadline, err = flow.ParseDuration(text); err != nil {
			return nil, fmt.Errorf("%s: %w", modelTimeoutVariable, err)
		}
	}
	return model.New(settings, o.Environment.Get)
}

func (o Options) limit(variable string, inProject int) (int, error) {
	text := strings.TrimSpace(o.Environment.Get(variable))
	limit, err := strconv.Atoi(text)
	if text != "" && (err != nil || limit < 1) {
		return 0, fmt.Errorf("%s is %q: write a whole number above 0, in digits only", variable, text)
	}
	return cmp.Or(limit, inProject), nil
}

// Model gives the session's models, which share one budget, or nil when none is named.
func (s *Session) Model() *model.Client { return s.plan.model }
