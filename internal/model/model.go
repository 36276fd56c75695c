// Package model asks a language model a question and gives back an answer that fits a
// schema, or an error. It never guesses at what a reply meant.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/artemis/artemis/internal/trace"
)

const (
	// defaultDeadline suits a small model on a busy CPU.
	defaultDeadline = 2 * time.Minute
	tries           = 2 // for one question, when a reply cannot be used
)

// Settings say which models a run may ask, and how much.
type Settings struct {
	Names    Names
	Budget   Budget
	Deadline time.Duration // for one request, with its retries and its body; zero is the default
}

// unusable says why a reply that did arrive is no answer. Asking again may help.
type unusable string

func (u unusable) Error() string { return string(u) }

// Client is the models of one run, with their budget. It is safe for concurrent use.
type Client struct {
	names    Names
	servers  map[string]*server // by the model's name
	deadline time.Duration
	account  account
}

// New prepares the models. It sends nothing.
func New(settings Settings, getenv func(string) string) (*Client, error) {
	c := &Client{
		names: settings.Names, servers: map[string]*server{},
		deadline: cmp.Or(settings.Deadline, defaultDeadline), account: account{limit: settings.Budget.withDefaults()},
	}
	if c.Name(Decide) == "" {
		return nil, errors.New("no model is named for decide: name one for all roles, or add decide=PROVIDER/NAME")
	}
	for _, role := range Roles() {
		name := c.Name(role)
		if name == "" || c.servers[name] != nil {
			continue
		}
		var err error
		if c.servers[name], err = openServer(name, getenv); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// Open is New for a setting such as "openai/gpt-4.1-mini", with the default budget.
func Open(setting string, getenv func(string) string) (*Client, error) {
	names, err := ParseNames(setting)
	if err != nil {
		return nil, err
	}
	return New(Settings{Names: names}, getenv)
}

// Name gives the model that plays a role. Only Perceive may have none.
func (c *Client) Name(role string) string { return c.names.of(role) }

// Used gives what has been spent so far.
func (c *Client) Used() Budget { return c.account.total() }

// Ask gives an answer that has every field of the question's schema and no other. A reply
// that is no such answer is asked for once more. Each request is passed to record.
// The error wraps ErrBudget or ErrNoPictures where one of those is the cause.
func (c *Client) Ask(ctx context.Context, question Question, record func(trace.ModelCall)) (Answer, error) {
	name := c.Name(question.Role)
	if question.Picture != nil {
		name = c.Name(Perceive)
	}
	if name == "" {
		return nil, fmt.Errorf("%w: none is named for %s", ErrNoPictures, Perceive)
	}
	if _, blindness := c.servers[name].known(); blindness != nil && question.Picture != nil {
		return nil, blindness
	}
	if err := question.check(); err != nil {
		return nil, err
	}
	for try := 1; ; try++ {
		if err := c.account.reserve(question.Tokens()); err != nil {
			return nil, err
		}
		answer, err := c.askOnce(ctx, name, question, record)
		_, mayImprove := errors.AsType[unusable](err)
		switch {
		case err == nil:
			return answer, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case !mayImprove || try == tries:
			return nil, fmt.Errorf("the model %s gave no answer: %w", name, err)
		}
		question.Prompt += "\n\nYour last reply could not be used. " + question.Schema.demand()
	}
}

func (c *Client) askOnce(ctx context.Context, name string, question Question, record func(trace.ModelCall)) (answer Answer, err error) {
	ctx, cancel := context.WithTimeout(ctx, c.deadline)
	defer cancel()
	started := time.Now()
	reply, err := c.servers[name].complete(ctx, question)
	if err == nil {
		answer, err = question.Schema.read(reply.text)
	} else if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("it took longer than %v: raise budget.timeout in artemis.yaml, or ARTEMIS_MODEL_TIMEOUT", c.deadline)
	}
	c.account.settle(question.Tokens(), reply)
	call := trace.ModelCall{
		Role: question.Role, Model: name, Prompt: question.Prompt, Reply: c.servers[name].hideKey(reply.text),
		InputTokens: reply.inputTokens, OutputTokens: reply.outputTokens, MS: time.Since(started).Milliseconds(),
	}
	if err != nil {
		call.Error = err.Error()
	}
	record(call)
	return answer, err
}
