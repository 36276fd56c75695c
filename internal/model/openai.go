package model

import (
	"context"
	"fmt"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"
)

const openAIHost = "api.openai.com"

// openAI speaks chat completions, to OpenAI and to every server that imitates it.
type openAI struct {
	chat openai.ChatCompletionService
	id   string
}

func newOpenAI(e endpoint) (protocol, error) {
	if e.key == "" {
		return openAIWith(e), nil
	}
	return openAIWith(e, option.WithAPIKey(e.key)), nil
}

// newAzure uses Azure's v1 API, where the model's name is that of a deployment.
func newAzure(e endpoint) (protocol, error) {
	address := *e.address
	root, _, _ := strings.Cut(address.Path, "/openai")
	address.Path, address.RawQuery = root+"/openai/v1", ""
	e.address = &address
	return openAIWith(e, option.WithHeader("api-key", e.key)), nil
}

// openAIWith builds the one service and no client, which would read the environment and
// keep every other service in the binary.
func openAIWith(e endpoint, options ...option.RequestOption) openAI {
	options = append(options, option.WithBaseURL(e.address.String()), option.WithHTTPClient(newHTTPClient()), option.WithMaxRetries(0))
	return openAI{chat: openai.ChatCompletionService{Options: options}, id: e.id}
}

func (o openAI) send(ctx context.Context, question Question, spoken dialect) (completion, error) {
	response, err := o.chat.New(ctx, o.request(question, spoken))
	if err != nil || response == nil {
		return completion{}, err
	}
	reply := completion{inputTokens: int(response.Usage.PromptTokens), outputTokens: int(response.Usage.CompletionTokens)}
	if fault := response.JSON.ExtraFields["error"].Raw(); fault != "" && fault != "null" {
		reply.ending, reply.detail = faulted, fault
		return reply, nil
	}
	if len(response.Choices) != 1 {
		reply.ending, reply.detail = faulted, fmt.Sprintf("%d replies", len(response.Choices))
		return reply, nil
	}
	choice := response.Choices[0]
	reply.text, reply.detail = choice.Message.Content, choice.FinishReason
	switch choice.FinishReason {
	case "stop", "eos", "eos_token", "end": // the last three are other servers' words for it
		reply.ending = finished
	case "length":
		reply.ending = cutOff
	}
	if choice.Message.Refusal != "" {
		reply.ending, reply.detail = refused, choice.Message.Refusal
	}
	return reply, nil
}

func (o openAI) request(question Question, spoken dialect) openai.ChatCompletionNewParams {
	messages := []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(question.Instructions)}
	for _, example := range question.Examples {
		messages = append(messages, openai.UserMessage(example.Prompt), openai.AssistantMessage(example.Reply))
	}
	request := openai.ChatCompletionNewParams{Model: o.id, Messages: append(messages, openAIPrompt(question))}
	if limit := openai.Int(int64(spoken.outputLimit())); spoken.maxCompletion {
		request.MaxCompletionTokens = limit
	} else {
		request.MaxTokens = limit
	}
	if spoken.noThinking {
		request.SetExtraFields(map[string]any{"enable_thinking": false})
	}
	switch spoken.format {
	case jsonSchema:
		request.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{
			Name: question.Role, Strict: openai.Bool(true), Schema: question.Schema.document(spoken.schemaStyle()),
		}}
	case jsonObject:
		request.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	}
	return request
}

func openAIPrompt(question Question) openai.ChatCompletionMessageParamUnion {
	if question.Picture == nil {
		return openai.UserMessage(question.Prompt)
	}
	address := "data:" + question.pictureType() + ";base64," + question.pictureInBase64()
	return openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{
		openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: address}),
		openai.TextContentPart(question.Prompt),
	})
}
