package model

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/artemis/artemis/internal/trace"
)

var (
	pick = Question{Role: "pick", Instructions: "Reply in JSON with the id.", Prompt: "Which?", Schema: Schema{{Name: "id"}}}
	plan = Question{
		Role: Decide, Instructions: "Plan in JSON.", Prompt: "The screen",
		Examples: []Example{{Prompt: "An example", Reply: `{"reason":"","steps":[{"element":"1","action":"tap"}]}`}},
		Schema:   Schema{{Name: "reason"}, {Name: "steps", Most: 4, Items: Schema{{Name: "element"}, {Name: "action", Choices: []string{"tap", "type"}}}}},
	}
)

func TestOpenNamesTheFault(t *testing.T) {
	for _, c := range []struct{ name, variable, value, want string }{
		{"gpt-4.1", "", "", "PROVIDER/NAME"},
		{"openai/", "", "", "PROVIDER/NAME"},
		{"meta/llama", "", "", `"openai/meta/llama"`},
		{"openai/m", "", "", "OPENAI_API_KEY is not set"},
		{"anthropic/m", "OPENAI_API_KEY", "k", "ANTHROPIC_API_KEY is not set"},
		{"gemini/m", "GEMINI_API_KEY", "secret-of-“x”", "copy the key again"},
		{"azure/m", "AZURE_OPENAI_API_KEY", "k", "AZURE_OPENAI_ENDPOINT"},
		{"openai/m", "OPENAI_BASE_URL", "localhost:8090", "OPENAI_BASE_URL"},
		{"perceive=ollama/m", "", "", "no model is named for decide"},
		{"ollama/m,judge=ollama/n", "", "", "not a model's role"},
		{"ollama/m,ollama/n", "", "", "two models"},
		{"ollama/m,perceive=", "", "", "lacks a model's name"},
	} {
		_, err := Open(c.name, func(name string) string { return map[string]string{c.variable: c.value}[name] })
		wantError(t, err, c.want)
	}
}

func TestAddressesAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct{ name, typed, want string }{
		{"ollama/qwen3:8b", "127.0.0.1", "http://127.0.0.1:11434"},
		{"ollama/m", "localhost:9", "http://localhost:9"},
		{"OpenAI/m", " http://127.0.0.1:9/v1/ ", "http://127.0.0.1:9/v1"},
		{"vllm/m", "http://127.0.0.1:9/v1/chat/completions", "http://127.0.0.1:9/v1"},
	} {
		if e, err := locate(c.name, environment(c.typed)); err != nil || e.address.String() != c.want {
			t.Errorf("%+v: got %v, %v", c, e.address, err)
		}
	}
}

func TestLaterSettingsOverrideEarlierOnes(t *testing.T) {
	for settings, want := range map[string]Names{
		"||":                        {},
		"a/1":                       {"a/1", "a/1", "a/1"},
		"Perceive = b/2, a/1":       {"b/2", "a/1", "a/1"},
		"a/1,perceive=none":         {"", "a/1", "a/1"},
		"a/1,perceive=b/2||c/3":     {"c/3", "c/3", "c/3"},
		"all=a/1|generate=b/2":      {"a/1", "a/1", "b/2"},
		"a/1,generate=b/2|none":     {},
		"decide=a/1|perceive=b/2:x": {"b/2:x", "a/1", ""},
	} {
		if got, err := ParseNames(strings.Split(settings, "|")...); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", settings, got, err)
		}
	}
}

func TestEachRoleGoesToItsModel(t *testing.T) {
	m := mockOf("openai")
	client, seen := m.scripted(t, m.says(`{"id":3}`))
	getenv := environment(client.servers["openai/small"].address.String())
	client, _ = Open("decide=openai/d,generate=openai/g", getenv)
	for _, role := range []string{Decide, Generate, "explain"} {
		question := pick
		question.Role = role
		_, _ = client.Ask(t.Context(), question, ignore)
	}
	seeing, _, _ := probeFor(Perceive)
	seeing.Role = "explain"
	if _, err := client.Ask(t.Context(), seeing, ignore); !errors.Is(err, ErrNoPictures) {
		t.Errorf("a picture with no model to perceive: %v", err)
	}
	asked := ""
	for _, request := range seen.all() {
		asked += request.Get("model").Str
	}
	if asked != "dgd" {
		t.Errorf("asked %q", asked)
	}
}

func TestBudgetsHoldUnderConcurrentUse(t *testing.T) {
	m := mockOf("openai")
	client, seen := m.scripted(t, m.says(`{"id":3}`))
	client.account.limit.Calls = 3
	var asking sync.WaitGroup
	for range 8 {
		asking.Go(func() { _, _ = client.Ask(t.Context(), pick, ignore) })
	}
	asking.Wait()
	if _, err := client.Ask(t.Context(), pick, ignore); !errors.Is(err, ErrBudget) || len(seen.all()) != 3 {
		t.Errorf("got %v after %d requests", err, len(seen.all()))
	}
}

func TestTokensAreBudgetedWhenTheServerCountsNone(t *testing.T) {
	client, seen := mockOf("openai").scripted(t, response{status: 200, body: `{"choices":[{"finish_reason":"stop","message":{"content":"{\"id\":3}"}}]}`})
	client.account.limit.Tokens = 250
	long := pick
	long.Prompt = strings.Repeat("word", 100)
	var err error
	for range 3 {
		_, err = client.Ask(t.Context(), long, ignore)
	}
	if wantError(t, err, "250 tokens"); len(seen.all()) != 2 {
		t.Errorf("%d requests", len(seen.all()))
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
	m := mockOf("openai")
	for _, reply := range []string{
		"", "All done, the test passed.", "{}", "null", `{"id":null}`, `{"id":[3]}`, `{"id":true}`, `{"ID":3}`, `{"id":1,"id":3}`,
		`{"id":1,"ID":3}`, `{"id":1} {"id":3}`, `{"id":"the "Go" key"}`, `["id":3}`, `<think>{"id":1}`, `{"a":{"id":3}`,
	} {
		client, seen := m.scripted(t, m.says(reply))
		if answer, err := client.Ask(t.Context(), pick, ignore); err == nil || answer != nil || len(seen.all()) != tries {
			t.Errorf("%s: got %v, %v after %d requests", reply, answer, err, len(seen.all()))
		}
	}
}

func TestListsAreAsStrictAsTheAnswer(t *testing.T) {
	const step = `{"element":"1","action":"tap"}`
	for _, steps := range []string{
		`null`, `"none"`, step, `[null]`, `[{}]`, `["tap"]`, `[[]]`, `[{"element":null,"action":"tap"}]`,
		`[{"element":"1","element":"2","action":"tap"}]`, "[" + strings.Repeat(step+",", 4) + step + "]",
	} {
		if answer, err := plan.Schema.read(`{"reason":"","steps":` + steps + `}`); err == nil {
			t.Errorf("%s: got %v", steps, answer)
		}
	}
	if answer, err := plan.Schema.read(`{"reason":"", "steps": [ ]}`); err != nil || len(answer.List("steps")) != 0 {
		t.Errorf("an empty list: got %v, %v", answer, err)
	}
}

func TestEveryTryIsOnRecord(t *testing.T) {
	m := mockOf("openai")
	client, _ := m.scripted(t, m.says("Sure, "+keyOf("openai")), m.says(`{"id":3}`))
	var calls []trace.ModelCall
	answer, err := client.Ask(t.Context(), pick, func(call trace.ModelCall) { calls = append(calls, call) })
	if err != nil || answer["id"] != "3" || len(calls) != 2 || calls[0].Error == "" || calls[0].Reply != "Sure, OPENAI_API_KEY" {
		t.Fatalf("got %v, %v, %+v", answer, err, calls)
	}
}

func TestChoicesThatProvidersRefuseAreLeftToTheCaller(t *testing.T) {
	for _, choices := range [][]string{{`a"b`}, {"a\nb"}, make([]string, mostChoices+1)} {
		if document := (Field{Choices: choices}).document(schemaStyle{}); document["enum"] != nil {
			t.Errorf("got %v", document)
		}
	}
}

func TestLint(t *testing.T) {
	deciding, _, _ := probeFor(Decide)
	seeing, _, _ := probeFor(Perceive)
	if err := errors.Join(pick.Lint(), plan.Lint(), deciding.Lint(), seeing.Lint()); err != nil {
		t.Error(err)
	}
	nest := func(s Schema) Schema { return Schema{{Name: "id", Items: s}} }
	for want, spoil := range map[string]func(*Question){
		"names the schema":  func(q *Question) { q.Role = "look twice" },
		`the word "JSON"`:   func(q *Question) { q.Instructions = "Give the id." },
		"never mentions":    func(q *Question) { q.Schema = nest(Schema{{Name: "hidden"}}) },
		"is no answer":      func(q *Question) { q.Examples = []Example{{Reply: `{"ID":1}`}} },
		"has no fields":     func(q *Question) { q.Schema = nest(Schema{}) },
		"more than 5 level": func(q *Question) { q.Schema = nest(nest(nest(q.Schema))) },
		"name of its own":   func(q *Question) { q.Schema = Schema{{Name: "id"}, {Name: "id"}} },
		"draw a refusal":    func(q *Question) { q.Schema = Schema{{Name: "reasoning"}} },
		"part list":         func(q *Question) { q.Schema = Schema{{Name: "id", Most: 2}} },
		"neither PNG":       func(q *Question) { q.Picture = []byte("text") },
	} {
		question := pick
		spoil(&question)
		wantError(t, question.Lint(), want)
	}
}

func TestOffersGoOnlyToAServerThatMakesAGrammar(t *testing.T) {
	for _, m := range makers() {
		offered := (Field{Offers: []string{"Save"}}).document(m.dialect.schemaStyle())["enum"] != nil
		if offered != m.keyless {
			t.Errorf("%s: offered is %v", m.name, offered)
		}
	}
}
