package model

import (
	"context"
	"fmt"

	"google.golang.org/genai"
)

type gemini struct {
	models *genai.Models
	id     string
}

func newGemini(e endpoint) (protocol, error) {
	client, err := genai.NewClient(context.Background(), &genai.ClientConfig{
		Backend: genai.BackendGeminiAPI, APIKey: e.key,
		HTTPClient: newHTTPClient(), HTTPOptions: genai.HTTPOptions{BaseURL: e.address.String()},
	})
	if err != nil { // Its text has the whole configuration, with the key.
		return nil, fmt.Errorf("the Gemini client could not be set up: check %s and %s", e.keyVariable, e.baseVariable)
	}
	return gemini{models: client.Models, id: e.id}, nil
}

func (g gemini) send(ctx context.Context, question Question, spoken dialect) (completion, error) {
	response, err := g.models.GenerateContent(ctx, g.id, geminiContents(question), geminiConfig(question, spoken))
	if err != nil {
		return completion{}, err
	}
	var reply completion
	if usage := response.UsageMetadata; usage != nil {
		reply.inputTokens, reply.outputTokens = int(usage.PromptTokenCount), int(usage.CandidatesTokenCount+usage.ThoughtsTokenCount)
	}
	if feedback := response.PromptFeedback; feedback != nil && feedback.BlockReason != "" {
		reply.ending, reply.detail = refused, string(feedback.BlockReason)
		return reply, nil
	}
	if len(response.Candidates) != 1 || response.Candidates[0] == nil {
		reply.ending, reply.detail = faulted, fmt.Sprintf("%d replies", len(response.Candidates))
		return reply, nil
	}
	candidate := response.Candidates[0]
	if candidate.Content != nil {
		for _, part := range candidate.Content.Parts {
			if part != nil && !part.Thought {
				reply.text += part.Text
			}
		}
	}
	reply.detail = string(candidate.FinishReason)
	reply.ending = map[genai.FinishReason]ending{genai.FinishReasonStop: finished, genai.FinishReasonMaxTokens: cutOff}[candidate.FinishReason]
	return reply, nil
}

func geminiContents(question Question) []*genai.Content {
	var contents []*genai.Content
	for _, example := range question.Examples {
		contents = append(contents, genai.NewContentFromText(example.Prompt, genai.RoleUser), genai.NewContentFromText(example.Reply, genai.RoleModel))
	}
	var parts []*genai.Part
	if question.Picture != nil {
		parts = append(parts, genai.NewPartFromBytes(question.Picture, question.pictureType()))
	}
	return append(contents, genai.NewContentFromParts(append(parts, genai.NewPartFromText(question.Prompt)), genai.RoleUser))
}

func geminiConfig(question Question, spoken dialect) *genai.GenerateContentConfig {
	config := &genai.GenerateContentConfig{
		SystemInstruction:     genai.NewContentFromText(question.Instructions, genai.RoleUser),
		MaxOutputTokens:       int32(spoken.outputLimit()),
		AutomaticContinuation: new(false), // further requests would escape the budget
	}
	if spoken.format <= jsonObject {
		config.ResponseMIMEType = "application/json"
	}
	if spoken.format == jsonSchema {
		config.ResponseJsonSchema = question.Schema.document(schemaStyle{namedOrder: true})
	}
	return config
}
