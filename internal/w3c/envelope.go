package w3c

import (
	"encoding/json"
	"fmt"
	"net/http"
)

// envelope is what every answer comes in.
type envelope struct {
	SessionID string          `json:"sessionId"`
	Value     json.RawMessage `json:"value"`
}

// open takes an answer out of its envelope.
func (c *Client) open(status int, data []byte) (envelope, error) {
	var reply envelope
	wellFormed := json.Unmarshal(data, &reply) == nil && reply.Value != nil
	var failure struct{ Error, Message string }
	if wellFormed && reply.Value[0] == '{' {
		_ = json.Unmarshal(reply.Value, &failure) // any other object is a result
	}
	switch {
	case failure.Error != "" || status != http.StatusOK:
		return reply, &Error{Server: c.name, Status: status, Code: c.brief(failure.Error), Message: c.brief(failure.Message), whole: c.masker.Replace(failure.Message)}
	case !wellFormed:
		return reply, fmt.Errorf("the answer from %s is not WebDriver's; check the address of %s", c.Address(), c.name)
	}
	return reply, nil
}

func (c *Client) decode(reply envelope, out any) error {
	if out == nil {
		return nil
	}
	if string(reply.Value) == "null" {
		return fmt.Errorf("%s gave an empty answer", c.name)
	}
	if err := json.Unmarshal(reply.Value, out); err != nil {
		return fmt.Errorf("%s gave an answer of the wrong form: %s", c.name, c.brief(err.Error()))
	}
	return nil
}
