package model

import (
	"encoding/json"
	"testing"
)

// An answer has every field that was asked for, and no other.
func FuzzReply(f *testing.F) {
	f.Add("<think>{\"reason\":1}</think>```json\n" + `{"reason":"r","steps":[{"element":3,"action":"TAP"}]}` + "\n```")
	f.Fuzz(func(t *testing.T, reply string) {
		answer, err := plan.Schema.read(reply)
		if err != nil {
			return
		}
		if _, reasoned := answer["reason"]; len(answer) != 2 || !reasoned || !json.Valid([]byte(answer["steps"])) {
			t.Errorf("got %v", answer)
		}
		for _, step := range answer.List("steps") {
			if len(step) != 2 {
				t.Errorf("got the step %v", step)
			}
		}
	})
}
