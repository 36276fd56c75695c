package model

import (
	"bytes"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"strings"
)

const (
	ollamaHostVariable = "OLLAMA_HOST"
	ollamaPort         = "11434"
	// smallestWindow fits nearly every question. Ollama loads the model anew when the window changes.
	smallestWindow = 8192
)

// ollama speaks Ollama's own API, since its OpenAI one cannot set the context's size and
// silently drops the front of a prompt that does not fit.
type ollama struct {
	client           *http.Client
	address, id, key string
}

type ollamaMessage struct {
	Role    string   `json:"role"`
	Content string   `json:"content"`
	Images  [][]byte `json:"images,omitempty"`
}

type ollamaReply struct {
	Message      ollamaMessage `json:"message"`
	Error        string        `json:"error"`
	DoneReason   string        `json:"done_reason"`
	InputTokens  int           `json:"prompt_eval_count"`
	OutputTokens int           `json:"eval_count"`
}

// ollamaAddress reads a bare host as Ollama does. The same variable tells its server where to
// listen, so it often names every interface, which Windows cannot dial and a proxy would be asked for.
func ollamaAddress(text string) string {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = strings.Trim(text, "[]"), ollamaPort
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}

func newOllama(e endpoint) (protocol, error) {
	address := strings.TrimSuffix(e.address.String(), "/v1") + "/api/chat"
	return ollama{client: newHTTPClient(), address: address, id: e.id, key: e.key}, nil
}

func (o ollama) send(ctx context.Context, question Question, spoken dialect) (completion, error) {
	body, err := json.Marshal(o.request(question, spoken))
	if err != nil {
		return completion{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, o.address, bytes.NewReader(body))
	if err != nil {
		return completion{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	if o.key != "" {
		request.Header.Set("Authorization", "Bearer "+o.key)
	}
	response, err := o.client.Do(request)
	if err != nil {
		return completion{}, err
	}
	defer response.Body.Close()
	var said ollamaReply
	if err := json.NewDecoder(response.Body).Decode(&said); err != nil {
		return completion{}, err
	}
	if said.Error != "" {
		return completion{ending: faulted, detail: said.Error}, nil
	}
	return completion{
		text: said.Message.Content, inputTokens: said.InputTokens, outputTokens: said.OutputTokens,
		ending: map[string]ending{"stop": finished, "length": cutOff}[said.DoneReason], detail: said.DoneReason,
	}, nil
}

func (o ollama) request(question Question, spoken dialect) map[string]any {
	messages := []ollamaMessage{{Role: "system", Content: question.Instructions}}
	for _, example := range question.Examples {
		messages = append(messages, ollamaMessage{Role: "user", Content: example.Prompt}, ollamaMessage{Role: "assistant", Content: example.Reply})
	}
	last := ollamaMessage{Role: "user", Content: question.Prompt}
	if question.Picture != nil {
		last.Images = [][]byte{question.Picture}
	}
	window := smallestWindow
	for window < 2*question.Tokens()+spoken.outputLimit() { // twice, since the estimate is rough
		window *= 2
	}
	request := map[string]any{
		"model": o.id, "messages": append(messages, last), "stream": false, "truncate": false,
		"options": map[string]int{"num_ctx": window, "num_predict": spoken.outputLimit()},
	}
	switch spoken.format {
	case jsonSchema:
		request["format"] = question.Schema.document(spoken.schemaStyle())
	case jsonObject:
		request["format"] = "json"
	}
	return request
}
