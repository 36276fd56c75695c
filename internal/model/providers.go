package model

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// maker is a row of the table of providers. Each has variables of its own, so that a key
// never reaches another's server.
type maker struct {
	name         string
	base         string // the address when baseVariable is not set
	baseVariable string
	keyVariable  string
	keyless      bool // its usual server needs no key
	speak        func(endpoint) (protocol, error)
	dialect      dialect // what to try first
}

func makers() []maker {
	return []maker{
		{name: "openai", base: "https://" + openAIHost + "/v1", baseVariable: "OPENAI_BASE_URL", keyVariable: "OPENAI_API_KEY",
			speak: newOpenAI, dialect: dialect{boundedLists: true}},
		{name: "anthropic", base: "https://api.anthropic.com", baseVariable: "ANTHROPIC_BASE_URL", keyVariable: "ANTHROPIC_API_KEY",
			speak: newAnthropic},
		{name: "gemini", base: "https://generativelanguage.googleapis.com", baseVariable: "GOOGLE_GEMINI_BASE_URL", keyVariable: "GEMINI_API_KEY",
			speak: newGemini},
		{name: "azure", baseVariable: "AZURE_OPENAI_ENDPOINT", keyVariable: "AZURE_OPENAI_API_KEY",
			speak: newAzure, dialect: dialect{maxCompletion: true}},
		{name: "deepseek", base: "https://api.deepseek.com", baseVariable: "DEEPSEEK_BASE_URL", keyVariable: "DEEPSEEK_API_KEY",
			speak: newOpenAI, dialect: dialect{format: jsonObject}},
		{name: "qwen", base: "https://dashscope.aliyuncs.com/compatible-mode/v1", baseVariable: "DASHSCOPE_BASE_URL", keyVariable: "DASHSCOPE_API_KEY",
			speak: newOpenAI, dialect: dialect{noThinking: true}},
		{name: "openrouter", base: "https://openrouter.ai/api/v1", baseVariable: "OPENROUTER_BASE_URL", keyVariable: "OPENROUTER_API_KEY",
			speak: newOpenAI},
		{name: "ollama", base: "http://127.0.0.1:" + ollamaPort, baseVariable: ollamaHostVariable, keyVariable: "OLLAMA_API_KEY", keyless: true,
			speak: newOllama, dialect: dialect{boundedLists: true, grammar: true}},
		{name: "llamacpp", base: "http://127.0.0.1:8080/v1", baseVariable: "LLAMA_BASE_URL", keyVariable: "LLAMA_API_KEY", keyless: true,
			speak: newOpenAI, dialect: dialect{boundedLists: true, grammar: true}},
		{name: "vllm", base: "http://127.0.0.1:8000/v1", baseVariable: "VLLM_BASE_URL", keyVariable: "VLLM_API_KEY", keyless: true,
			speak: newOpenAI, dialect: dialect{boundedLists: true, grammar: true}},
	}
}

// endpoint is one model on one server.
type endpoint struct {
	maker
	id      string
	address *url.URL
	key     string
}

func locate(name string, getenv func(string) string) (endpoint, error) {
	provider, id, _ := strings.Cut(name, "/")
	if provider == "" || id == "" || strings.ContainsFunc(name, unicode.IsSpace) {
		return endpoint{}, fmt.Errorf("%q is not a model name: write PROVIDER/NAME, such as openai/gpt-4.1-mini", name)
	}
	all := makers()
	at := slices.IndexFunc(all, func(m maker) bool { return strings.EqualFold(m.name, provider) })
	if at < 0 {
		var names []string
		for _, m := range all {
			names = append(names, m.name)
		}
		return endpoint{}, fmt.Errorf("there is no model provider %q: use one of %s, or for any other server that speaks the OpenAI protocol, set OPENAI_BASE_URL and write %q",
			provider, strings.Join(names, ", "), "openai/"+name)
	}
	e := endpoint{maker: all[at], id: id, key: strings.TrimSpace(getenv(all[at].keyVariable))}
	var err error
	if e.address, err = e.parseAddress(strings.TrimSpace(getenv(e.baseVariable))); err != nil {
		return endpoint{}, err
	}
	return e, e.checkKey()
}

// parseAddress never repeats the text, which may hold a password.
func (m maker) parseAddress(text string) (*url.URL, error) {
	if m.baseVariable == ollamaHostVariable && text != "" && !strings.Contains(text, "://") {
		text = ollamaAddress(text)
	}
	address, err := url.Parse(cmp.Or(text, m.base))
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("%s is not a web address: set it to one such as %s", m.baseVariable, cmp.Or(m.base, "https://RESOURCE.openai.azure.com"))
	}
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/chat/completions")
	return address, nil
}

func (e endpoint) checkKey() error {
	if strings.ContainsFunc(e.key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return fmt.Errorf("%s has a space or a character that no key has: copy the key again", e.keyVariable)
	}
	switch {
	case e.key != "" || e.keyless || e.name == "openai" && e.address.Host != openAIHost:
		return nil
	case e.name == "openai":
		return fmt.Errorf("%s is not set: set it, or set %s to a server that needs no key", e.keyVariable, e.baseVariable)
	}
	return fmt.Errorf("%s is not set", e.keyVariable)
}
