// Package model asks a language model a question and gives back an answer that fits a
// schema, or an error. It never guesses at what a reply meant.
package model

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/artemis/artemis/internal/trace"
)

const (
	// defaultDeadline suits a small model on a busy CPU.
	defaultDeadline = 2 * time.Minute
	tries           = 2 // for one question, when a reply cannot be used
)

// Question is one thing to ask.
type Question struct {
	Role         string // the job that the model is doing, for the record
	Instructions string
	Examples     []Example
	Prompt       string
	Schema       Schema
}

// Example is a prompt with a good reply.
type Example struct{ Prompt, Reply string }

// provider speaks one maker's protocol.
type provider interface {
	complete(ctx context.Context, question Question) (completion, error)
}

type completion struct {
	text                      string
	inputTokens, outputTokens int
}

// unusable says why a reply that did arrive is no answer. Asking again may help.
type unusable string

func (u unusable) Error() string { return string(u) }

// Client is one named model. It is safe for concurrent use.
type Client struct {
	name     string
	provider provider
	deadline time.Duration // for one request, with its retries and its body
}

// Open prepares the model named PROVIDER/NAME. It sends nothing.
func Open(name string, getenv func(string) string) (*Client, error) {
	name = strings.TrimSpace(name)
	maker, id, _ := strings.Cut(name, "/")
	if maker == "" || id == "" || strings.ContainsFunc(name, unicode.IsSpace) {
		return nil, fmt.Errorf("%q is not a model name: write PROVIDER/NAME, such as openai/gpt-4.1-mini", name)
	}
	if !strings.EqualFold(maker, "openai") {
		return nil, fmt.Errorf("there is no model provider %q: for a server that speaks the OpenAI protocol, set OPENAI_BASE_URL and write %q",
			maker, "openai/"+name)
	}
	provider, err := newOpenAI(id, getenv)
	if err != nil {
		return nil, err
	}
	return &Client{name: name, provider: provider, deadline: defaultDeadline}, nil
}

// Ask gives an answer that has every field of the question's schema and no other. A reply
// that is no such answer is asked for once more. Each request is passed to record.
func (c *Client) Ask(ctx context.Context, question Question, record func(trace.ModelCall)) (Answer, error) {
	for try := 1; ; try++ {
		answer, err := c.askOnce(ctx, question, record)
		var fault unusable
		switch {
		case err == nil:
			return answer, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case !errors.As(err, &fault) || try == tries:
			return nil, fmt.Errorf("the model %s gave no answer: %w", c.name, err)
		}
		question.Prompt += fmt.Sprintf("\n\nYour last reply could not be used. Reply with one JSON object that has exactly these keys: %s.",
			strings.Join(question.Schema.names(), ", "))
	}
}

func (c *Client) askOnce(ctx context.Context, question Question, record func(trace.ModelCall)) (answer Answer, err error) {
	ctx, cancel := context.WithTimeout(ctx, c.deadline)
	defer cancel()
	started := time.Now()
	reply, err := c.provider.complete(ctx, question)
	if err == nil {
		answer, err = question.Schema.read(reply.text)
	} else if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("it took longer than %v", c.deadline)
	}
	call := trace.ModelCall{
		Role: question.Role, Model: c.name, Prompt: question.Prompt, Reply: reply.text,
		InputTokens: reply.inputTokens, OutputTokens: reply.outputTokens, MS: time.Since(started).Milliseconds(),
	}
	if err != nil {
		call.Error = err.Error()
	}
	record(call)
	return answer, err
}
