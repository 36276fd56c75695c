package model

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"

	"github.com/artemis/artemis/internal/words"
)

const (
	openAIHost   = "api.openai.com"
	outputLimit  = 4096 // tokens, thinking included
	retries      = 2
	longestPause = 10 * time.Second // a server that asks for a longer one is not retried
	largestBody  = 4 << 20
)

// format is how much a server is asked to enforce, from most to least.
type format int

const (
	jsonSchema format = iota
	jsonObject
	plainText
)

// dialect is what one server has shown that it accepts.
type dialect struct {
	format        format
	maxCompletion bool // the limit is called max_completion_tokens, not max_tokens
	limitRenamed  bool
}

type openAI struct {
	chat          openai.ChatCompletionService
	id, host, key string

	mu      sync.Mutex
	dialect dialect
}

func newOpenAI(id string, getenv func(string) string) (*openAI, error) {
	key := strings.TrimSpace(getenv("OPENAI_API_KEY"))
	base, err := url.Parse(cmp.Or(strings.TrimSpace(getenv("OPENAI_BASE_URL")), "https://"+openAIHost+"/v1"))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("OPENAI_BASE_URL is not a web address: write one such as http://127.0.0.1:8090/v1")
	}
	if key == "" && base.Host == openAIHost {
		return nil, errors.New("OPENAI_API_KEY is not set: set it, or set OPENAI_BASE_URL to a server that needs no key")
	}
	options := []option.RequestOption{
		option.WithBaseURL(base.String()), option.WithMaxRetries(retries), option.WithMaxRetryDelay(longestPause),
		option.WithMiddleware(limitBody),
	}
	if key != "" {
		options = append(options, option.WithAPIKey(key))
	}
	return &openAI{
		chat: openai.NewChatCompletionService(options...), id: id, host: base.Host, key: key,
		dialect: dialect{maxCompletion: base.Host == openAIHost},
	}, nil
}

func limitBody(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	response, err := next(request)
	if err == nil {
		response.Body = struct {
			io.Reader
			io.Closer
		}{io.LimitReader(response.Body, largestBody), response.Body}
	}
	return response, err
}

func (o *openAI) complete(ctx context.Context, question Question) (completion, error) {
	o.mu.Lock()
	spoken := o.dialect
	o.mu.Unlock()
	for {
		var raw *http.Response
		response, err := o.chat.New(ctx, o.request(question, spoken), option.WithResponseInto(&raw))
		if err == nil {
			o.mu.Lock()
			o.dialect = spoken
			o.mu.Unlock()
			return o.unwrap(response)
		}
		if !spoken.adapt(err) {
			return completion{}, o.explain(raw, err)
		}
	}
}

func (o *openAI) request(question Question, spoken dialect) openai.ChatCompletionNewParams {
	messages := []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(question.Instructions)}
	for _, example := range question.Examples {
		messages = append(messages, openai.UserMessage(example.Prompt), openai.AssistantMessage(example.Reply))
	}
	request := openai.ChatCompletionNewParams{Model: o.id, Messages: append(messages, openAIPrompt(question))}
	if spoken.maxCompletion {
		request.MaxCompletionTokens = openai.Int(outputLimit)
	} else {
		request.MaxTokens = openai.Int(outputLimit)
	}
	switch spoken.format {
	case jsonSchema:
		request.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: question.Role, Strict: openai.Bool(true), Schema: question.Schema},
		}
	case jsonObject:
		request.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	}
	return request
}

func openAIPrompt(question Question) openai.ChatCompletionMessageParamUnion {
	if question.Picture == nil {
		return openai.UserMessage(question.Prompt)
	}
	address := "data:" + question.pictureType() + ";base64," + base64.StdEncoding.EncodeToString(question.Picture)
	return openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{
		openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: address}),
		openai.TextContentPart(question.Prompt),
	})
}

// adapt changes the parameter that a server's complaint names, and reports whether there was one.
func (d *dialect) adapt(err error) bool {
	var complaint *openai.Error
	if !errors.As(err, &complaint) ||
		complaint.StatusCode != http.StatusBadRequest && complaint.StatusCode != http.StatusUnprocessableEntity {
		return false
	}
	names := func(parameter string) bool { return strings.Contains(complaint.RawJSON(), parameter) }
	switch {
	case d.format < plainText && (names("response_format") || names("json_schema") || names("json_object")):
		d.format++
	case !d.limitRenamed && (names("max_tokens") || names("max_completion_tokens")):
		d.maxCompletion, d.limitRenamed = !d.maxCompletion, true
	default:
		return false
	}
	return true
}

func (o *openAI) explain(response *http.Response, err error) error {
	var complaint *openai.Error
	var transport *url.Error
	switch {
	case response != nil && response.StatusCode >= http.StatusBadRequest:
		message := fmt.Sprintf("%s answered %d %s", o.host, response.StatusCode, http.StatusText(response.StatusCode))
		if errors.As(err, &complaint) && complaint.Message != "" {
			message += ": " + o.quote(complaint.Message)
		}
		return errors.New(message + map[int]string{
			http.StatusUnauthorized: "; check OPENAI_API_KEY",
			http.StatusNotFound:     "; check the model's name, and that OPENAI_BASE_URL has its path, such as /v1",
		}[response.StatusCode])
	case errors.As(err, &transport): // Its own text has the whole address, which may hold a password.
		return fmt.Errorf("%s cannot be reached (%w); check that it is running, and OPENAI_BASE_URL", o.host, transport.Err)
	}
	return fmt.Errorf("%s did not answer in the OpenAI protocol: %s; check OPENAI_BASE_URL", o.host, o.quote(err.Error()))
}

// quote makes a server's words fit to show. Some servers repeat the key.
func (o *openAI) quote(text string) string {
	if o.key != "" {
		text = strings.ReplaceAll(text, o.key, "OPENAI_API_KEY")
	}
	return fmt.Sprintf("%q", words.Shorten(words.Tidy(text), 300))
}

// unwrap gives the text of a reply only if the model finished it of its own accord.
func (o *openAI) unwrap(response *openai.ChatCompletion) (completion, error) {
	if response == nil {
		return completion{}, unusable("its reply was empty")
	}
	reply := completion{inputTokens: int(response.Usage.PromptTokens), outputTokens: int(response.Usage.CompletionTokens)}
	if fault := response.JSON.ExtraFields["error"].Raw(); fault != "" && fault != "null" {
		return reply, unusable(o.host + " reported " + o.quote(fault))
	}
	if len(response.Choices) != 1 {
		return reply, unusable(fmt.Sprintf("it sent %d replies", len(response.Choices)))
	}
	choice := response.Choices[0]
	reply.text = choice.Message.Content
	switch {
	case choice.Message.Refusal != "":
		return reply, unusable("it refused: " + o.quote(choice.Message.Refusal))
	case choice.FinishReason == "length":
		return reply, unusable("its reply was cut off")
	case choice.FinishReason != "stop":
		return reply, unusable("its reply ended with the reason " + o.quote(choice.FinishReason))
	}
	return reply, nil
}
