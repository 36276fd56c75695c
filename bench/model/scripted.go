package main

import (
	"encoding/json"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"net/http"
	"sync"

	"github.com/tidwall/gjson"
	"github.com/tiktoken-go/tokenizer/codec"
)

const alwaysRight = "scripted/right"

// script is a model that follows rules. It sees only its prompts.
type script interface {
	decide(p prompt) []move // none means that it is stuck
	generate(p prompt) []check
}

func scriptNames() []string {
	return []string{alwaysRight, "scripted/done", "scripted/random", "scripted/agreeable"}
}

func newScript(name string, c *testCase) script {
	seed := fnv.New64()
	seed.Write([]byte(c.Name))
	return map[string]script{
		alwaysRight:          oracle{c},
		"scripted/done":      idler{},
		"scripted/random":    gambler{c, rand.New(rand.NewPCG(seed.Sum64(), 0))},
		"scripted/agreeable": flatterer{oracle{c}},
	}[name]
}

// scriptedModel serves a script over the OpenAI protocol.
type scriptedModel struct {
	mu     sync.Mutex
	script script
}

func newScriptedModel(name string, c *testCase) *scriptedModel {
	return &scriptedModel{script: newScript(name, c)}
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // half a request has no role
	request := gjson.ParseBytes(body)
	m.mu.Lock()
	answer := m.answer(request.Get("response_format.json_schema.name").Str, readPrompt(request.Get("messages.@reverse.0.content").Str))
	m.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	if answer == nil {
		w.WriteHeader(http.StatusBadRequest)
		_, _ = io.WriteString(w, `{"error": {"message": "a script only decides and generates, and takes no image input"}}`)
		return
	}
	content, _ := json.Marshal(answer) // it is only strings
	_ = json.NewEncoder(w).Encode(map[string]any{
		"choices": []any{map[string]any{"finish_reason": "stop", "message": map[string]string{"role": "assistant", "content": string(content)}}},
		"usage":   map[string]int{"prompt_tokens": countPrompt(request), "completion_tokens": countTokens(string(content))},
	})
}

func (m *scriptedModel) answer(role string, p prompt) any {
	switch {
	case len(p.stages) == 0:
	case role == "generate":
		return map[string][]check{"checks": append([]check{}, m.script.generate(p)...)}
	case role == "decide":
		if moves := m.script.decide(p); len(moves) > 0 {
			return decision{Status: "ok", Steps: moves}
		}
		return decision{Status: "stuck", Steps: []move{}}
	}
	return nil
}

var encoding = sync.OnceValue(codec.NewO200kBase)

// countTokens counts as OpenAI's models do.
func countTokens(text string) int {
	count, _ := encoding().Count(text) // JSON gave valid UTF-8
	return count
}

// countPrompt counts every message with its framing, and the schema, which hosted models charge for.
func countPrompt(request gjson.Result) int {
	const framing = 4
	count := countTokens(request.Get("response_format.json_schema.schema").Raw)
	for _, message := range request.Get("messages").Array() {
		count += framing + countTokens(message.Get("content").Str)
	}
	return count
}
