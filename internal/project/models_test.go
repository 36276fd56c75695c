package project

import (
	"strings"
	"testing"
	"time"
)

func TestModelsAndTheirBudget(t *testing.T) {
	config, err := parseConfig(ConfigFile, []byte("model: {all: ollama/a, perceive: none}\nbudget: {calls: 5, tokens: 900, timeout: 5m}\n"))
	if err != nil || config.Model != "all=ollama/a,perceive=none" || config.Budget != (Budget{5, 900, 5 * time.Minute}) {
		t.Errorf("got %+v, %v", config, err)
	}
	for text, want := range map[string]string{
		"model: {percieve: ollama/a}": `Did you mean "perceive"`,
		"budget: {calls: 0}":          "above 0",
		"budget: {tokens: 1e6}":       "digits only",
	} {
		if _, err := parseConfig(ConfigFile, []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
