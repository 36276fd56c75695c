package model

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// complaint is a server's reply with a status other than success.
type complaint struct {
	status int
	header http.Header
	body   string
}

func (c *complaint) Error() string { return fmt.Sprintf("status %d", c.status) }

// message gives the server's own words, from wherever its maker puts them.
func (c *complaint) message() string {
	for _, path := range []string{"error.message", "0.error.message", "error", "message", "detail"} {
		if found := gjson.Get(c.body, path); found.Type == gjson.String {
			return found.Str
		}
	}
	if strings.HasPrefix(strings.TrimSpace(c.body), "<") {
		return "" // a proxy's page
	}
	return c.body
}

func (c *complaint) mentions(terms ...string) bool {
	body := strings.ToLower(c.body)
	return slices.ContainsFunc(terms, func(term string) bool { return strings.Contains(body, strings.ToLower(term)) })
}

// mayPass reports whether the same request could succeed later.
func (c *complaint) mayPass() bool {
	busy := c.status == http.StatusRequestTimeout || c.status == http.StatusTooManyRequests || c.status >= http.StatusInternalServerError
	return busy && !c.outOfCredit() && !c.overflows() && !c.refusesPictures()
}

func (c *complaint) outOfCredit() bool {
	return c.status == http.StatusPaymentRequired || c.mentions("insufficient_quota", "usage limits", "spend limit", "credit balance")
}

func (c *complaint) overflows() bool {
	return c.mentions("exceed_context_size", "context_length_exceeded", "context length", "prompt is too long")
}

// refusesFormat knows the parameter's names, and Anthropic's and Gemini's words for a schema that is too large.
func (c *complaint) refusesFormat() bool {
	return c.mentions("response_format", "json_schema", "json_object", "output_config", "output format", "responseJsonSchema",
		"response_mime_type", "responseMimeType", "JSON mode", "invalid format", "ChatRequest.format",
		"grammar is too large", "schema is too complex", "too many states")
}

func (c *complaint) refusesPictures() bool {
	return c.mentions("image_url", "image input", "multimodal", "multi-modal", "support image", "support vision")
}

// pause gives how long the server asks to be left alone.
func (c *complaint) pause() (time.Duration, bool) {
	if date, err := http.ParseTime(c.header.Get("Retry-After")); err == nil {
		return max(time.Until(date).Round(time.Second), 0), true
	}
	for _, text := range []string{
		c.header.Get("Retry-After-Ms") + "ms",
		c.header.Get("Retry-After") + "s",
		gjson.Get(c.body, "error.details.#(retryDelay).retryDelay").Str, // Gemini
	} {
		if pause, err := time.ParseDuration(text); err == nil {
			return max(pause, 0), true
		}
	}
	return 0, false
}
