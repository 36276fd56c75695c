package model

import (
	"fmt"
	"strings"
	"unicode"
)

func openProvider(name string, getenv func(string) string) (provider, error) {
	maker, id, _ := strings.Cut(name, "/")
	if maker == "" || id == "" || strings.ContainsFunc(name, unicode.IsSpace) {
		return nil, fmt.Errorf("%q is not a model name: write PROVIDER/NAME, such as openai/gpt-4.1-mini", name)
	}
	if !strings.EqualFold(maker, "openai") {
		return nil, fmt.Errorf("there is no model provider %q: for a server that speaks the OpenAI protocol, set OPENAI_BASE_URL and write %q",
			maker, "openai/"+name)
	}
	return newOpenAI(id, getenv)
}
