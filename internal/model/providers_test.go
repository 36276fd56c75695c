package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/artemis/artemis/internal/trace"
)

func TestEveryProviderHasAMock(t *testing.T) {
	if len(mocks()) != len(makers()) {
		t.Errorf("%d mocks for %d providers", len(mocks()), len(makers()))
	}
}

func TestProvidersTakeAFullQuestion(t *testing.T) {
	eachProvider(t, func(t *testing.T, m mock) {
		client, seen := m.scripted(t, m.says(`{"reason":"r","steps":[{"element":3,"action":"TAP"}]}`))
		question := plan
		seeing, _, _ := probeFor(Perceive)
		question.Picture = seeing.Picture
		var call trace.ModelCall
		answer, err := client.Ask(t.Context(), question, func(made trace.ModelCall) { call = made })
		if steps := answer.List("steps"); err != nil || len(steps) != 1 || steps[0]["action"] != "tap" || steps[0]["element"] != "3" {
			t.Fatalf("got %v, %v", answer, err)
		}
		if call.InputTokens != 7 || call.OutputTokens != 2 || client.Used() != (Budget{Calls: 1, Tokens: 9}) {
			t.Errorf("counted %+v and %+v", call, client.Used())
		}
		request := seen.all()[0]
		if !bytes.Equal(m.pictureIn(request), question.Picture) {
			t.Errorf("the picture is not in %s", request.Raw)
		}
		for _, text := range []string{"Plan in JSON", "An example", "The screen"} {
			if !strings.Contains(request.Raw, text) {
				t.Errorf("%q is not in %s", text, request.Raw)
			}
		}
		order := map[string]string{"gemini": "propertyOrdering"}[m.provider]
		if order == "" {
			order = "properties.@keys"
		}
		if got := request.Get(m.schema + ".properties.steps.items." + order).Raw; m.provider != "deepseek" && got != `["element","action"]` {
			t.Errorf("the fields' order is %s", got)
		}
	})
}

func TestOnlyAFinishedReplyIsAnAnswer(t *testing.T) {
	eachProvider(t, func(t *testing.T, m mock) {
		for _, reply := range []response{
			m.ends(m.cutOff, `{"id":3}`), m.ends("content_filter", `{"id":3}`), m.ends("refusal", `{"id":3}`), m.ends("SAFETY", `{"id":3}`),
			m.ends("", `{"id":3}`), m.says(""), {status: 200, body: `{}`}, {status: 200, body: `null`}, {status: 200, body: `<html>`},
			{status: 200, body: `{"error":{"message":"overloaded"}}`}, {status: 200, body: `{"promptFeedback":{"blockReason":"OTHER"}}`},
			{status: 200, body: `{"candidates":[null],"choices":[null],"content":[null]}`}, {status: 200},
		} {
			client, seen := m.scripted(t, reply)
			if answer, err := client.Ask(t.Context(), pick, ignore); err == nil || answer != nil || len(seen.all()) > tries {
				t.Errorf("%s: got %v, %v after %d requests", reply.body, answer, err, len(seen.all()))
			}
		}
	})
}

func TestFaultsInsideASuccess(t *testing.T) {
	for body, want := range map[string]string{
		`{"choices":[{"finish_reason":"stop","message":{"content":"{\"id\":3}","refusal":"No."}}]}`:                  "it refused",
		`{"error":{"message":"overloaded"},"choices":[{"finish_reason":"stop","message":{"content":"{\"id\":3}"}}]}`: "overloaded",
	} {
		client, _ := mockOf("openrouter").scripted(t, response{status: 200, body: body})
		_, err := client.Ask(t.Context(), pick, ignore)
		wantError(t, err, want)
	}
}

func TestServerFaults(t *testing.T) {
	eachProvider(t, func(t *testing.T, m mock) {
		e, _ := locate(m.provider+"/small", environment("http://127.0.0.1"))
		later := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
		for _, c := range []struct {
			response
			requests int
			want     string
		}{
			{complains(503, "unavailable"), 1 + retries, "unavailable"},
			{complains(529, "overloaded"), 1 + retries, "529"},
			{complains(429, "slow down"), 1 + retries, "slow down"},
			{response{429, `[{"error":{"message":"in a list"}}]`, http.Header{"Retry-After": {"0"}}}, 1 + retries, `"in a list"`},
			{response{429, "", http.Header{"Retry-After": {"3600"}}}, 1, "a pause of 1h"},
			{response{429, "", http.Header{"Retry-After": {later}}}, 1, "a pause of"},
			{response{429, `{"error":{"details":[{},{"retryDelay":"59s"}]}}`, nil}, 1, "a pause of 59s"},
			{complains(429, "insufficient_quota"), 1, "quota is used up"},
			{complains(402, "no credit"), 1, "quota is used up"},
			{complains(500, "exceed_context_size_error"), 1, "larger context"},
			{complains(400, "max_tokens is over the context length"), 1, "larger context"},
			{complains(401, "bad key "+keyOf(m.provider)), 1, "check " + e.keyVariable},
			{complains(404, "no such model"), 1, e.baseVariable},
			{complains(400, "the prompt was filtered"), 1, "filtered"},
			{m.says(strings.Repeat("x", largestBody)), 1, "more than 4 MB"},
		} {
			client, seen := m.scripted(t, c.response)
			_, err := client.Ask(t.Context(), pick, ignore)
			if wantError(t, err, c.want); len(seen.all()) != c.requests {
				t.Errorf("%.60s: %d requests, want %d", c.body, len(seen.all()), c.requests)
			}
		}
	})
}

func TestAPassingFaultIsRetried(t *testing.T) {
	eachProvider(t, func(t *testing.T, m mock) {
		client, seen := m.scripted(t, response{status: 502, body: "<html>"}, m.says(`{"id":3}`))
		answer, err := client.Ask(t.Context(), pick, ignore)
		if requests := seen.all(); err != nil || answer["id"] != "3" || len(requests) != 2 || requests[0].Raw != requests[1].Raw {
			t.Errorf("got %v, %v after %v", answer, err, requests)
		}
	})
}

func TestKeysFollowNoRedirect(t *testing.T) {
	eachProvider(t, func(t *testing.T, m mock) {
		elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
		defer elsewhere.Close()
		client, _ := m.scripted(t, response{status: 307, header: http.Header{"Location": {elsewhere.URL}}})
		_, err := client.Ask(t.Context(), pick, ignore)
		wantError(t, err, "no redirect")
	})
}

func TestDeadlineCoversABodyThatTrickles(t *testing.T) {
	eachProvider(t, func(t *testing.T, m mock) {
		client := m.serve(t, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			for r.Context().Err() == nil {
				fmt.Fprintln(w)
				w.(http.Flusher).Flush()
				time.Sleep(10 * time.Millisecond)
			}
		})
		client.deadline = 100 * time.Millisecond
		_, err := client.Ask(t.Context(), pick, ignore)
		wantError(t, err, "longer than 100ms")
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := client.Ask(ctx, pick, ignore); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestABrokenConnectionHidesThePasswordInTheAddress(t *testing.T) {
	eachProvider(t, func(t *testing.T, m mock) {
		server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
		defer server.Close()
		client, _ := Open(m.provider+"/small", environment(strings.Replace(server.URL, "//", "//qa:secret-of-proxy@", 1)))
		_, err := client.Ask(t.Context(), pick, ignore)
		wantError(t, err, "cannot be reached")
	})
}

func TestStepsDownOnlyForTheParameterNamed(t *testing.T) {
	for complaint, provider := range map[string]string{
		"response_format json_schema is unavailable":        "openai",
		"output_config.format: not supported by this model": "anthropic",
		"'claude-x' does not support output format.":        "anthropic",
		"The compiled grammar is too large":                 "anthropic",
		`Unknown name "responseJsonSchema"`:                 "gemini",
		"a constraint that has too many states for serving": "gemini",
		"invalid format": "ollama",
	} {
		m := mockOf(provider)
		client, seen := m.scripted(t, complains(400, complaint), m.says(`{"id":3}`))
		for range 2 {
			if _, err := client.Ask(t.Context(), pick, ignore); err != nil {
				t.Fatal(provider, err)
			}
		}
		requests := seen.all()
		if len(requests) != 3 || !requests[0].Get(m.schema).IsObject() || requests[1].Get(m.schema).IsObject() ||
			!strings.Contains(requests[1].Raw, "exactly this form") || requests[2].Raw != requests[1].Raw {
			t.Errorf("%s: %v", provider, requests)
		}
	}
}

func TestOtherServersWordsForAFinishedReply(t *testing.T) {
	m := mockOf("openai")
	for _, reason := range []string{"eos", "eos_token", "end"} {
		client, _ := m.scripted(t, m.ends(reason, `{"id":3}`))
		if _, err := client.Ask(t.Context(), pick, ignore); err != nil {
			t.Errorf("%s: %v", reason, err)
		}
	}
}

func TestOllamaIsNotSoughtOnEveryInterface(t *testing.T) {
	for text, want := range map[string]string{"0.0.0.0": "127.0.0.1:11434", ":9": "127.0.0.1:9", "[::]:9": "127.0.0.1:9", "::1": "[::1]:11434"} {
		if got := ollamaAddress(text); got != "http://"+want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestEachComplaintChangesOneThing(t *testing.T) {
	m := mockOf("openai")
	m.fields += " enable_thinking"
	client, seen := m.scripted(t, complains(400, "response_format: maxItems is not permitted"), complains(400, "json_schema is unavailable"),
		complains(422, "unknown response_format"), complains(400, "max_tokens is unsupported"), complains(400, "set enable_thinking to false"),
		complains(400, "response_format, maxItems, enable_thinking and max_tokens"))
	_, err := client.Ask(t.Context(), plan, ignore)
	wantError(t, err, "400")
	var got []string
	for _, request := range seen.all() {
		got = append(got, request.Get("[response_format.type,"+m.schema+".properties.steps.maxItems,max_completion_tokens,enable_thinking]").Raw)
	}
	if want := `["json_schema",4] ["json_schema"] ["json_object"] [] [4096] [4096,false]`; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAModelThatThinksPastTheLimitGetsALargerOne(t *testing.T) {
	eachProvider(t, func(t *testing.T, m mock) {
		client, seen := m.scripted(t, m.ends(m.cutOff, ""), m.says(`{"id":3}`))
		if _, err := client.Ask(t.Context(), pick, ignore); err != nil || !strings.Contains(seen.all()[1].Raw, fmt.Sprint(thinkingOutputLimit)) {
			t.Errorf("got %v after %v", err, seen.all())
		}
	})
}

func TestATextModelIsSentOnePictureAtMost(t *testing.T) {
	m := mockOf("llamacpp")
	client, seen := m.scripted(t, complains(500, "image input is not supported"), m.says(`{"id":3}`))
	seeing, _, _ := probeFor(Perceive)
	for range 2 {
		if _, err := client.Ask(t.Context(), seeing, ignore); !errors.Is(err, ErrNoPictures) {
			t.Errorf("got %v", err)
		}
	}
	if _, err := client.Ask(t.Context(), pick, ignore); err != nil || len(seen.all()) != 2 {
		t.Errorf("got %v after %d requests", err, len(seen.all()))
	}
}

// truncating keeps half of its window of a prompt that does not fit, and answers as if it had read it all.
func truncating(t *testing.T, m mock, largestWindow int64) *Client {
	return m.serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		window := min(max(gjson.GetBytes(body, "options.num_ctx").Int(), 4096), largestWindow)
		count := int64(len(gjson.GetBytes(body, "messages").Raw) / 3)
		if count > window {
			count = window / 2
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, strings.Replace(m.says(`{"id":3}`).body, ":7,", fmt.Sprintf(":%d,", count), 1))
	})
}

func TestATruncatedPromptIsNeverAnswered(t *testing.T) {
	for _, line := range []string{"[12] button Add to cart\n", "[12] 按钮 加入购物车\n"} {
		long := pick
		long.Prompt = strings.Repeat(line, 1500)
		if _, err := truncating(t, mockOf("ollama"), 1<<17).Ask(t.Context(), long, ignore); err != nil {
			t.Errorf("with room in the window: %v", err)
		}
		for _, provider := range []string{"ollama", "openai"} {
			_, err := truncating(t, mockOf(provider), 4096).Ask(t.Context(), long, ignore)
			wantError(t, err, "dropped the rest")
		}
	}
}

func TestProbe(t *testing.T) {
	m := mockOf("openai")
	client, _ := m.scripted(t, m.says(`{"answer":"Cart"}`))
	if detail, err := client.Probe(t.Context(), Decide); err != nil || !strings.Contains(detail, "held to a schema") {
		t.Errorf("got %q, %v", detail, err)
	}
	if _, err := client.Probe(t.Context(), Perceive); !errors.Is(err, ErrNoPictures) {
		t.Errorf("a model that does not see the picture: %v", err)
	}
}
