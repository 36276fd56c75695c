package suite

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestModelDoctor(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "application/json")
		switch request := string(body); {
		case strings.Contains(request, `"absent"`):
			w.WriteHeader(http.StatusNotFound)
		case strings.Contains(request, "image_url"):
			http.Error(w, `{"error":{"message":"unknown variant image_url"}}`, http.StatusBadRequest)
		default:
			fmt.Fprint(w, `{"choices":[{"finish_reason":"stop","message":{"content":"{\"answer\":\"Cart\"}"}}]}`)
		}
	}))
	defer server.Close()
	for variable, want := range map[string]string{
		"OPENAI_API_KEY=not-consent":                        "settings:true",
		"ARTEMIS_MODEL=text":                                "settings:false",
		"ARTEMIS_MODEL=openai/text":                         "decide:true perceive:true",
		"ARTEMIS_MODEL=openai/absent":                       "decide:false",
		"ARTEMIS_MODEL=openai/text,generate=openai/absent":  "decide:true generate:false perceive:true",
		"ARTEMIS_MODEL=openai/text,perceive=openai/blind":   "decide:true perceive:false",
		"ARTEMIS_MODEL=openai/text ARTEMIS_MODEL_CALLS=0":   "settings:false",
		"ARTEMIS_MODEL=openai/text ARTEMIS_MODEL_CALLS=1":   "decide:true perceive:false",
		"ARTEMIS_MODEL=openai/text ARTEMIS_MODEL_TOKENS=10": "decide:false",
	} {
		var got []string
		options := Options{Environment: append(strings.Fields(variable), "OPENAI_BASE_URL="+server.URL)}
		for _, finding := range options.ModelDoctor(t.Context()).Findings {
			got = append(got, fmt.Sprint(finding.Link, ":", finding.OK))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", variable, got, want)
		}
	}
}
