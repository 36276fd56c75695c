package demo

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"testing"
)

const (
	credentials = `{"username": "` + Username + `", "password": "` + Password + `"}`
	address     = `"recipient": "qa01", "phone": "555 0100", "street": "1 Sample Street"`
)

// browser is one browser context.
type browser struct {
	t      *testing.T
	url    string
	client *http.Client
}

func serve(t *testing.T, options Options) (string, *Shop) {
	t.Helper()
	url, shop, stop, err := Serve(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	return url, shop
}

func visitor(t *testing.T, url string) browser {
	t.Helper()
	jar, err := cookiejar.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	return browser{t, url, &http.Client{Jar: jar}}
}

func signedIn(t *testing.T, url string) browser {
	t.Helper()
	b := visitor(t, url)
	b.must("POST sign-in", credentials)
	return b
}

func (b browser) fetch(method, path, body string) (int, string) {
	b.t.Helper()
	request, err := http.NewRequest(method, b.url+path, strings.NewReader(body))
	if err != nil {
		b.t.Fatal(err)
	}
	response, err := b.client.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		b.t.Fatal(err)
	}
	return response.StatusCode, string(text)
}

// api makes a request such as "POST cart/add".
func (b browser) api(request, body string) (int, answer) {
	b.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	status, text := b.fetch(method, "/api/"+path, body)
	var reply answer
	if err := json.Unmarshal([]byte(text), &reply); err != nil {
		b.t.Fatalf("%s: %v in %q", request, err, text)
	}
	return status, reply
}

func (b browser) must(request, body string) answer {
	b.t.Helper()
	status, reply := b.api(request, body)
	if status != http.StatusOK {
		b.t.Fatalf("%s: status %d, %v", request, status, reply.Problems)
	}
	return reply
}
