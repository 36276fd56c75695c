package model

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
)

// The defaults let a first run work out some fifty cases, and stop a runaway at small cost.
const (
	defaultCalls  = 300
	defaultTokens = 1_000_000
)

// ErrBudget is wrapped by the error for a question that the run can no longer afford.
var ErrBudget = errors.New("the run's budget for models is spent")

// Budget is an amount of requests, and of tokens in and out. As a limit, zero means the default.
type Budget struct{ Calls, Tokens int }

func (b Budget) withDefaults() Budget {
	return Budget{Calls: cmp.Or(b.Calls, defaultCalls), Tokens: cmp.Or(b.Tokens, defaultTokens)}
}

type account struct {
	limit Budget

	mu   sync.Mutex
	used Budget
}

// reserve books a request before it is sent, so that concurrent cases cannot overspend together.
func (a *account) reserve(estimate int) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.used.Calls >= a.limit.Calls {
		return fmt.Errorf("%w (%d calls): raise budget.calls in artemis.yaml, or ARTEMIS_MODEL_CALLS", ErrBudget, a.limit.Calls)
	}
	if a.used.Tokens+estimate > a.limit.Tokens {
		return fmt.Errorf("%w (%d tokens): raise budget.tokens in artemis.yaml, or ARTEMIS_MODEL_TOKENS", ErrBudget, a.limit.Tokens)
	}
	a.used.Calls++
	a.used.Tokens += estimate
	return nil
}

// settle corrects a booking by the server's own counts, where it gave them.
func (a *account) settle(estimate int, reply completion) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if reply.inputTokens > 0 {
		a.used.Tokens += reply.inputTokens - estimate
	}
	a.used.Tokens += cmp.Or(max(reply.outputTokens, 0), estimateTokens(reply.text))
}

func (a *account) total() Budget {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.used
}
