package model

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/artemis/artemis/internal/trace"
)

// mock is what one provider's server insists on, and how it replies.
type mock struct {
	provider, prefix, path string
	keyHeader              string
	fields                 string // all that a request may hold
	schema, picture        string // where a request has them
	keywords               string // what a schema may use besides the common ones
	check                  func(request gjson.Result) error
	reply                  func(reason, text string) string
	finished, cutOff       string
}

func mocks() []mock {
	chat := func(provider, fields, keywords string, check func(gjson.Result) error) mock {
		return mock{
			provider: provider, prefix: "/v1", path: "/v1/chat/completions", keyHeader: "Authorization",
			fields: "model messages response_format " + fields, keywords: keywords, check: check,
			schema: "response_format.json_schema.schema", picture: "messages.@reverse.0.content.0.image_url.url",
			reply: chatReply, finished: "stop", cutOff: "length",
		}
	}
	azure := chat("azure", "max_completion_tokens", "", nil)
	azure.prefix, azure.path, azure.keyHeader = "/", "/openai/v1/chat/completions", "Api-Key"
	return []mock{
		chat("openai", "max_tokens max_completion_tokens", "maxItems", nil), azure,
		chat("deepseek", "max_tokens", "", onlyJSONMode), chat("qwen", "max_tokens enable_thinking", "", notThinking),
		chat("openrouter", "max_tokens", "", nil), chat("vllm", "max_tokens", "maxItems", nil), chat("llamacpp", "max_tokens", "maxItems", nil),
		{
			provider: "anthropic", path: "/v1/messages", keyHeader: "Authorization", fields: "model max_tokens system messages output_config",
			schema: "output_config.format.schema", picture: "messages.@reverse.0.content.0.source.data", check: noPrefill,
			reply: anthropicReply, finished: "end_turn", cutOff: "max_tokens",
		},
		{
			provider: "gemini", path: "/v1/models/small:generateContent", keyHeader: "X-Goog-Api-Key",
			fields: "contents systemInstruction generationConfig", keywords: "propertyOrdering", check: geminiRules,
			schema: "generationConfig.responseJsonSchema", picture: "contents.@reverse.0.parts.0.inlineData.data",
			reply: geminiReply, finished: "STOP", cutOff: "MAX_TOKENS",
		},
		{
			provider: "ollama", path: "/api/chat", keyHeader: "Authorization", fields: "model messages stream truncate options format",
			keywords: "maxItems", schema: "format", picture: "messages.@reverse.0.images.0", check: notStreaming,
			reply: ollamaBody, finished: "stop", cutOff: "length",
		},
	}
}

func mockOf(provider string) mock {
	return mocks()[slices.IndexFunc(mocks(), func(m mock) bool { return m.provider == provider })]
}

func quoted(text string) []byte {
	encoded, _ := json.Marshal(text)
	return encoded
}

// Each reply counts 7 tokens in and 2 out, and has thinking that holds a wrong answer.
func chatReply(reason, text string) string {
	return fmt.Sprintf(`{"choices":[{"finish_reason":%q,"message":{"reasoning_content":"{\"id\":1}","content":%s}}],
		"usage":{"prompt_tokens":7,"completion_tokens":2}}`, reason, quoted(text))
}

func anthropicReply(reason, text string) string {
	return fmt.Sprintf(`{"type":"message","stop_reason":%q,"content":[{"type":"thinking","thinking":"{\"id\":1}"},{"type":"text","text":%s}],
		"usage":{"input_tokens":1,"cache_creation_input_tokens":2,"cache_read_input_tokens":4,"output_tokens":2}}`, reason, quoted(text))
}

func geminiReply(reason, text string) string {
	return fmt.Sprintf(`{"candidates":[{"finishReason":%q,"content":{"parts":[{"thought":true,"text":"{\"id\":1}"},{"text":%s}]}}],
		"usageMetadata":{"promptTokenCount":7,"candidatesTokenCount":1,"thoughtsTokenCount":1}}`, reason, quoted(text))
}

func ollamaBody(reason, text string) string {
	return fmt.Sprintf(`{"done":true,"done_reason":%q,"message":{"thinking":"{\"id\":1}","content":%s},"prompt_eval_count":7,"eval_count":2}`, reason, quoted(text))
}

func need(holds bool, fault string) error {
	if holds {
		return nil
	}
	return errors.New(fault)
}

func onlyJSONMode(r gjson.Result) error {
	return errors.Join(need(r.Get("response_format.type").Str != "json_schema", "this response_format is unavailable"),
		need(strings.Contains(strings.ToLower(r.Get("messages").Raw), "json"), "the prompt must contain the word json"))
}

func notThinking(r gjson.Result) error {
	return need(r.Get("enable_thinking").Raw == "false", "enable_thinking must be false")
}

func noPrefill(r gjson.Result) error {
	return errors.Join(need(r.Get("max_tokens").Int() > 0, "max_tokens is required"),
		need(r.Get("messages.@reverse.0.role").Str == "user", "prefill is not supported"),
		need(strings.Count(r.Raw, "cache_control") == 1 && !strings.Contains(r.Get("messages.@reverse.0").Raw, "cache_control"),
			"the cache marker belongs after the shared part"))
}

func geminiRules(r gjson.Result) error {
	config := r.Get("generationConfig")
	return errors.Join(need(config.Get("maxOutputTokens").Int() > 0 && !config.Get("temperature").Exists(), "a limit, and no sampling"),
		need(!config.Get("responseJsonSchema").Exists() || config.Get("responseMimeType").Exists(), "a schema needs a MIME type"))
}

func notStreaming(r gjson.Result) error {
	return need(r.Get("stream").Raw == "false" && r.Get("options.num_ctx").Int() > 0, "stream and num_ctx must be set")
}

func onlyKeys(object gjson.Result, allowed string) (err error) {
	for key := range object.Map() {
		err = errors.Join(err, need(slices.Contains(strings.Fields(allowed), key), "unknown key "+key))
	}
	return err
}

// strictAtEveryDepth holds a schema to the rules that all strict providers share.
func (m mock) strictAtEveryDepth(schema gjson.Result) error {
	err := onlyKeys(schema, "type properties required additionalProperties items enum "+m.keywords)
	switch schema.Get("type").Str {
	case "array":
		return errors.Join(err, m.strictAtEveryDepth(schema.Get("items")))
	case "object":
		properties := schema.Get("properties").Map()
		err = errors.Join(err, need(schema.Get("additionalProperties").Raw == "false", "an object is open"),
			need(len(properties) > 0 && len(schema.Get("required").Array()) == len(properties), "a field is optional"))
		for _, property := range properties {
			err = errors.Join(err, m.strictAtEveryDepth(property))
		}
	}
	return err
}

func (m mock) validate(r *http.Request, body gjson.Result) error {
	headers := fmt.Sprint(r.Header)
	err := errors.Join(need(r.Method == http.MethodPost && r.URL.String() == m.path, "wrong address "+r.URL.String()), onlyKeys(body, m.fields),
		need(strings.HasSuffix(r.Header.Get(m.keyHeader), keyOf(m.provider)), "no key in "+m.keyHeader),
		need(strings.Count(headers+body.Raw, "secret-of-") == 1, "more than the provider's own key was sent: "+headers))
	if schema := body.Get(m.schema); schema.IsObject() {
		err = errors.Join(err, m.strictAtEveryDepth(schema))
	}
	if m.check != nil {
		err = errors.Join(err, m.check(body))
	}
	return err
}

func (m mock) pictureIn(request gjson.Result) []byte {
	picture, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(request.Get(m.picture).Str, "data:image/png;base64,"))
	return picture
}

func keyOf(provider string) string { return "secret-of-" + provider }

// environment has every provider's key, and the address for all of them.
func environment(address string) func(string) string {
	variables := map[string]string{}
	for _, m := range makers() {
		variables[m.keyVariable], variables[m.baseVariable] = keyOf(m.name), address
	}
	return func(name string) string { return variables[name] }
}

// response is one turn of a script.
type response struct {
	status int
	body   string
	header http.Header
}

func (m mock) ends(reason, text string) response {
	return response{status: http.StatusOK, body: m.reply(reason, text)}
}

func (m mock) says(text string) response { return m.ends(m.finished, text) }

func complains(status int, message string) response {
	return response{status, fmt.Sprintf(`{"error":{"message":%q}}`, message), http.Header{"Retry-After-Ms": {"1"}}}
}

// exchanges are the requests that a mock has had.
type exchanges struct {
	mu       sync.Mutex
	requests []gjson.Result
}

func (e *exchanges) all() []gjson.Result {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.requests)
}

// scripted gives the responses in turn, and the last one from then on. A request that the provider would refuse fails the test.
func (m mock) scripted(t *testing.T, responses ...response) (*Client, *exchanges) {
	seen := &exchanges{}
	return m.serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		request := gjson.ParseBytes(body)
		if err := m.validate(r, request); err != nil {
			t.Errorf("%s would refuse the request: %v", m.provider, err)
		}
		seen.mu.Lock()
		next := responses[min(len(seen.requests), len(responses)-1)]
		seen.requests = append(seen.requests, request)
		seen.mu.Unlock()
		for name, values := range next.header {
			w.Header()[name] = values
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(next.status)
		_, _ = io.WriteString(w, next.body)
	}), seen
}

func (m mock) serve(t *testing.T, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := Open(m.provider+"/small", environment(server.URL+m.prefix))
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func eachProvider(t *testing.T, test func(*testing.T, mock)) {
	for _, m := range mocks() {
		t.Run(m.provider, func(t *testing.T) {
			t.Parallel()
			test(t, m)
		})
	}
}

func ignore(trace.ModelCall) {}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "secret-of-") {
		t.Errorf("got %v, want an error with %q and no key", err, part)
	}
}
