package model

import (
	"bytes"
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
// two win, and takes null and absence for zero. The object is known to be valid JSON.
func (s Schema) decode(object json.RawMessage) (Answer, error) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil, unusable("its reply had a list of something other than objects")
	}
	answer := Answer{}
	for decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		if _, twice := answer[key]; twice {
			return nil, unusable(fmt.Sprintf("its reply gave %q twice", key))
		}
		at := slices.Index(s.names(), key)
		if at < 0 {
			return nil, unusable(fmt.Sprintf("its reply had the unknown key %q", words.Shorten(key, 40)))
		}
		var value json.RawMessage
		err := decoder.Decode(&value)
		if err == nil {
			answer[key], err = s[at].decode(value)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, field := range s {
		if _, given := answer[field.Name]; !given {
			return nil, unusable(fmt.Sprintf("its reply lacked %q", field.Name))
		}
	}
	return answer, nil
}

func (f Field) decode(value json.RawMessage) (string, error) {
	if f.Items != nil {
		return f.decodeList(value)
	}
	var text string
	var number json.Number
	switch {
	case value[0] == '"' && json.Unmarshal(value, &text) == nil:
		return f.spelled(text), nil
	case json.Unmarshal(value, &number) == nil && number != "":
		return number.String(), nil
	}
	return "", unusable(fmt.Sprintf("its reply gave no text for %q", f.Name))
}

func (f Field) decodeList(value json.RawMessage) (string, error) {
	var objects []json.RawMessage
	if value[0] != '[' || json.Unmarshal(value, &objects) != nil {
		return "", unusable(fmt.Sprintf("its reply gave no list for %q", f.Name))
	}
	if f.Most > 0 && len(objects) > f.Most {
		return "", unusable(fmt.Sprintf("its reply gave more than %d of %q", f.Most, f.Name))
	}
	items := make([]Answer, len(objects))
	for i, object := range objects {
		var err error
		if items[i], err = f.Items.decode(object); err != nil {
			return "", err
		}
	}
	list, err := json.Marshal(items)
	return string(list), err
}

// spelled gives the one choice that text is but for case, which some providers do not hold to.
func (f Field) spelled(text string) string {
	alike := slices.DeleteFunc(slices.Clone(f.Choices), func(choice string) bool { return !strings.EqualFold(choice, text) })
	if len(alike) == 1 {
		return alike[0]
	}
	return text
}
