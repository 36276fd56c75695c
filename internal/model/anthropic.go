package model

import (
	"context"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
)

type claude struct {
	messages anthropic.MessageService
	id       string
}

// newAnthropic builds the one service and no client, for the reasons at openAIWith.
func newAnthropic(e endpoint) (protocol, error) {
	return claude{id: e.id, messages: anthropic.MessageService{Options: []option.RequestOption{
		option.WithBaseURL(strings.TrimSuffix(e.address.String(), "/v1")), option.WithAPIKey(e.key),
		option.WithHTTPClient(newHTTPClient()), option.WithMaxRetries(0), option.WithoutOpenTelemetry(),
	}}}, nil
}

func (c claude) send(ctx context.Context, question Question, spoken dialect) (completion, error) {
	response, err := c.messages.New(ctx, c.request(question, spoken))
	if err != nil || response == nil {
		return completion{}, err
	}
	usage := response.Usage
	reply := completion{
		inputTokens:  int(usage.InputTokens + usage.CacheCreationInputTokens + usage.CacheReadInputTokens),
		outputTokens: int(usage.OutputTokens),
		detail:       string(response.StopReason),
	}
	for _, block := range response.Content {
		if block.Type == "text" {
			reply.text += block.Text
		}
	}
	switch response.StopReason {
	case anthropic.StopReasonEndTurn:
		reply.ending = finished
	case anthropic.StopReasonMaxTokens:
		reply.ending = cutOff
	case anthropic.StopReasonRefusal:
		reply.ending, reply.detail = refused, reply.text
	}
	return reply, nil
}

func (c claude) request(question Question, spoken dialect) anthropic.MessageNewParams {
	request := anthropic.MessageNewParams{
		Model: c.id, MaxTokens: int64(spoken.outputLimit()),
		System: []anthropic.TextBlockParam{{Text: question.Instructions}},
	}
	shared := &request.System[0] // the last block that every question of the role starts with
	for _, example := range question.Examples {
		reply := anthropic.NewTextBlock(example.Reply)
		request.Messages = append(request.Messages, anthropic.NewUserMessage(anthropic.NewTextBlock(example.Prompt)), anthropic.NewAssistantMessage(reply))
		shared = reply.OfText
	}
	shared.CacheControl = anthropic.NewCacheControlEphemeralParam()

	var blocks []anthropic.ContentBlockParamUnion
	if question.Picture != nil {
		blocks = append(blocks, anthropic.NewImageBlockBase64(question.pictureType(), question.pictureInBase64()))
	}
	request.Messages = append(request.Messages, anthropic.NewUserMessage(append(blocks, anthropic.NewTextBlock(question.Prompt))...))
	if spoken.format == jsonSchema {
		request.OutputConfig.Format = anthropic.JSONOutputFormatParam{Schema: question.Schema.document(schemaStyle{})}
	}
	return request
}
