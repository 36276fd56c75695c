package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/trace"
)

const testKey = "sk-test-4471"

var pick = Question{Role: "pick", Instructions: "Reply in JSON.", Prompt: "Which?", Schema: Schema{{Name: "id"}}}

type response struct {
	status int
	body   string
}

func finished(reason, content string) response {
	text, _ := json.Marshal(content)
	return response{200, fmt.Sprintf(
		`{"choices":[{"finish_reason":%q,"message":{"content":%s}}],"usage":{"prompt_tokens":7,"completion_tokens":2}}`, reason, text)}
}

func says(content string) response { return finished("stop", content) }

func complains(status int, message string) response {
	return response{status, fmt.Sprintf(`{"error":{"message":%q}}`, message)}
}

func environment(base, key string) func(string) string {
	return func(name string) string {
		return map[string]string{"OPENAI_BASE_URL": base, "OPENAI_API_KEY": key}[name]
	}
}

func serve(t *testing.T, key string, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := Open("openai/owner/small", environment(server.URL+"/v1", key))
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// scripted gives the responses in turn, and the last one from then on.
func scripted(t *testing.T, responses ...response) (*Client, *[]string) {
	var mu sync.Mutex
	var requests []string
	return serve(t, testKey, func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		body, _ := io.ReadAll(r.Body)
		next := responses[min(len(requests), len(responses)-1)]
		requests = append(requests, string(body))
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After-Ms", "1")
		w.WriteHeader(next.status)
		_, _ = io.WriteString(w, next.body)
	}), &requests
}

func ignore(trace.ModelCall) {}

func TestOpenNamesTheFault(t *testing.T) {
	for _, c := range []struct{ name, base, key, want string }{
		{"gpt-4.1", "", "k", "PROVIDER/NAME"},
		{"openai/", "", "k", "PROVIDER/NAME"},
		{"Qwen/Qwen3", "", "k", `"openai/Qwen/Qwen3"`},
		{"openai/m", "", "", "OPENAI_API_KEY is not set"},
		{"openai/m", "localhost:8090", "", "OPENAI_BASE_URL"},
	} {
		if _, err := Open(c.name, environment(c.base, c.key)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestAnswersAreFoundInTheirWrapping(t *testing.T) {
	for reply, want := range map[string]string{
		`{"id":3}`:                             "3",
		"```json\n{\"id\":3}\n```</out></out>": "3",
		`<think>{"id":1}</think>{"id":3}`:      "3",
		`maybe {"id":1} or {</think>{"id":3}`:  "3",
		`Here: {"id":"3"} that is, {"id":"3"}`: "3",
		`{"id":"</think> {x} <think>"}`:        "</think> {x} <think>",
	} {
		if answer, err := pick.Schema.read(reply); err != nil || answer["id"] != want {
			t.Errorf("%s: got %v, %v", reply, answer, err)
		}
	}
}

func TestBadRepliesAreErrorsAfterOneMoreTry(t *testing.T) {
	bad := []response{
		finished("length", `{"id":3}`), finished("content_filter", `{"id":3}`), finished("", `{"id":3}`),
		{200, `{"choices":[{"finish_reason":"stop","message":{"content":"{\"id\":3}","refusal":"No."}}]}`},
		{200, `{"error":{"message":"overloaded"},"choices":[{"finish_reason":"stop","message":{"content":"{\"id\":3}"}}]}`},
		{200, `{"choices":[]}`}, {200, `null`},
	}
	for _, content := range []string{
		"", "All done, the test passed.", "{}", "null", `{"id":null}`, `{"id":[3]}`, `{"id":true}`, `{"ID":3}`, `{"id":1,"id":3}`,
		`{"id":1,"ID":3}`, `{"id":1} {"id":3}`, `{"id":"the "Go" key"}`, `["id":3}`, `<think>{"id":1}`, `{"a":{"id":3}`,
	} {
		bad = append(bad, says(content))
	}
	for _, reply := range bad {
		client, requests := scripted(t, reply)
		if answer, err := client.Ask(t.Context(), pick, ignore); err == nil || answer != nil || len(*requests) != tries {
			t.Errorf("%s: got %v, %v after %d requests", reply.body, answer, err, len(*requests))
		}
	}
}

func TestEveryTryIsOnRecord(t *testing.T) {
	client, _ := scripted(t, says("Sure!"), says(`{"id":3}`))
	var calls []trace.ModelCall
	answer, err := client.Ask(t.Context(), pick, func(call trace.ModelCall) { calls = append(calls, call) })
	if err != nil || answer["id"] != "3" || len(calls) != 2 || calls[0].Error == "" || calls[1].InputTokens != 7 {
		t.Fatalf("got %v, %v, %+v", answer, err, calls)
	}
}

func TestServerFaults(t *testing.T) {
	for _, c := range []struct {
		response
		requests int
		want     string
	}{
		{complains(503, "unavailable"), 1 + retries, "503"},
		{response{502, "<html>"}, 1 + retries, "502"},
		{complains(401, "bad key "+testKey), 1, "check OPENAI_API_KEY"},
		{complains(400, "the prompt is too long"), 1, "too long"},
		{complains(400, "response_format and max_tokens"), 4, "400"},
		{response{200, "<html>"}, 1, "OpenAI protocol"},
	} {
		client, requests := scripted(t, c.response)
		_, err := client.Ask(t.Context(), pick, ignore)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), testKey) || len(*requests) != c.requests {
			t.Errorf("%s: got %v after %d requests", c.body, err, len(*requests))
		}
	}
}

func TestStepsDownAndRemembers(t *testing.T) {
	client, requests := scripted(t, complains(400, "json_schema is unavailable"), complains(400, "unknown response_format"),
		complains(400, "max_tokens is unsupported"), says(`{"id":3}`))
	for range 2 {
		if _, err := client.Ask(t.Context(), pick, ignore); err != nil {
			t.Fatal(err)
		}
	}
	for i, want := range []string{`"strict":true`, `"json_object"`, `"max_tokens"`, `"max_completion_tokens"`, `"max_completion_tokens"`} {
		sent := (*requests)[i]
		if !strings.Contains(sent, want) || strings.Contains(sent, "temperature") || strings.Contains(sent, "response_format") != (i < 2) {
			t.Errorf("request %d: %s", i, sent)
		}
	}
}

func TestSchemaIsStrictFlatAndInOrder(t *testing.T) {
	client, requests := scripted(t, says("{}"))
	question := pick
	question.Schema = Schema{{Name: "z", Choices: []string{"a", "b"}}, {Name: "quoted", Choices: []string{`a"b`}}, {Name: "many", Choices: make([]string, mostChoices+1)}}
	_, _ = client.Ask(t.Context(), question, ignore)
	want := `{"additionalProperties":false,"properties":{"z":{"enum":["a","b"],"type":"string"},"quoted":{"type":"string"},` +
		`"many":{"type":"string"}},"required":["z","quoted","many"],"type":"object"}`
	if !strings.Contains((*requests)[0], want) {
		t.Errorf("got %s", (*requests)[0])
	}
}

func TestDeadlineCoversTheBody(t *testing.T) {
	client := serve(t, "", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" || r.URL.Path != "/v1/chat/completions" {
			t.Errorf("got %s with %v", r.URL, r.Header)
		}
		_, _ = io.Copy(io.Discard, r.Body)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	client.deadline = 100 * time.Millisecond
	if _, err := client.Ask(t.Context(), pick, ignore); err == nil || !strings.Contains(err.Error(), "longer than") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := client.Ask(ctx, pick, ignore); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
