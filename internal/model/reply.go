package model

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

const (
	thinkOpen  = "<think>"
	thinkClose = "</think>"
	// longestReply is far beyond what the output limit lets a model write.
	longestReply = 64 << 10
)

// read takes the one answer from a reply, whatever fences, tags or words surround it.
func (s Schema) read(reply string) (Answer, error) {
	if strings.TrimSpace(reply) == "" {
		return nil, unusable("its reply was empty")
	}
	if len(reply) > longestReply {
		return nil, unusable("its reply was too long")
	}
	objects, err := objectsOutsideThinking(reply)
	if err != nil {
		return nil, err
	}
	var answer Answer
	for _, object := range objects {
		next, err := s.decode(object)
		if err != nil {
			return nil, err
		}
		if answer != nil && !maps.Equal(answer, next) {
			return nil, unusable("its reply held two different answers")
		}
		answer = next
	}
	if answer == nil {
		return nil, unusable("its reply held no JSON object")
	}
	return answer, nil
}

// objectsOutsideThinking skips all that comes before a closing think tag, since some models
// write no opening one. A tag inside a JSON string is only text.
func objectsOutsideThinking(reply string) ([]json.RawMessage, error) {
	var objects []json.RawMessage
	var thinking, broken bool
	for rest := reply; rest != ""; {
		length := 1
		switch {
		case strings.HasPrefix(rest, thinkOpen):
			thinking = true
		case strings.HasPrefix(rest, thinkClose):
			objects, thinking, broken = nil, false, false
		case rest[0] == '{' && !thinking:
			var object json.RawMessage
			if json.NewDecoder(strings.NewReader(rest)).Decode(&object) != nil {
				broken = true
				break
			}
			objects, length = append(objects, object), len(object)
		}
		rest = rest[length:]
	}
	if thinking {
		return nil, unusable("its reply ended while it was still thinking")
	}
	if broken {
		return nil, unusable("its reply was not valid JSON")
	}
	return objects, nil
}

// decode reads token by token, because Unmarshal folds the case of keys, lets the last of
// two win, and takes null and absence for zero.
func (s Schema) decode(object json.RawMessage) (Answer, error) {
	decoder := json.NewDecoder(strings.NewReader(string(object)))
	decoder.UseNumber()
	answer, names := Answer{}, s.names()
	_, _ = decoder.Token() // The object is known to be valid JSON, so no token fails.
	for decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		if _, twice := answer[key]; twice {
			return nil, unusable(fmt.Sprintf("its reply gave %q twice", key))
		}
		if !slices.Contains(names, key) {
			return nil, unusable(fmt.Sprintf("its reply had the unknown key %q", words.Shorten(key, 40)))
		}
		switch token, _ = decoder.Token(); value := token.(type) {
		case string:
			answer[key] = value
		case json.Number:
			answer[key] = value.String()
		default:
			return nil, unusable(fmt.Sprintf("its reply gave no text for %q", key))
		}
	}
	for _, name := range names {
		if _, given := answer[name]; !given {
			return nil, unusable(fmt.Sprintf("its reply lacked %q", name))
		}
	}
	return answer, nil
}
