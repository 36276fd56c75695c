package hierarchy

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// jsonReader reads WebDriverAgent's JSON token by token, so that the limits apply as it
// goes and a truncated file keeps the views that it has.
type jsonReader struct {
	*document
	decoder *json.Decoder
	framed  bool   // some view had a rect
	failure string // the "error" of an envelope
}

// readJSON reads a view, or an envelope whose value is a view or XML.
func (d *document) readJSON(text []byte) error {
	r := jsonReader{document: d, decoder: json.NewDecoder(bytes.NewReader(text))}
	r.decoder.UseNumber()
	top := &view{}
	_, err := r.decoder.Token()
	if err == nil {
		err = r.object(top, 1)
	}
	switch {
	case errors.Is(err, ErrTooLarge):
		return err
	case r.failure != "":
		return fmt.Errorf("%w: it is the error %q", ErrNotHierarchy, words.Shorten(r.failure, 120))
	case r.framed:
		d.platform, d.roots, d.truncated = screen.IOS, []*view{top}, err != nil
		return nil
	case top.Class == "" && top.Value != "":
		*d = document{}
		return d.readXML([]byte(top.Value))
	}
	return nil
}

// object reads the members of an object, whose opening brace is gone, into v.
func (r *jsonReader) object(v *view, depth int) error {
	if err := r.admit(depth); err != nil {
		return err
	}
	return r.members(v, depth, "")
}

// members reads up to a closing brace. within is the key of the object, when that is not a view.
func (r *jsonReader) members(v *view, depth int, within string) error {
	for {
		token, err := r.decoder.Token()
		key, isKey := token.(string)
		if err != nil || !isKey {
			return err
		}
		if token, err = r.decoder.Token(); err != nil {
			return err
		}
		switch _, nested := token.(json.Delim); {
		case !nested:
			r.scalar(v, key, token)
		case token == json.Delim('[') && key == "children":
			err = r.children(v, depth+1)
		case token == json.Delim('{') && key == "rect" && within != key:
			r.framed = true
			err = r.members(v, depth, key)
		case token == json.Delim('{') && key == "value" && within == "" && depth == 1:
			err = r.members(v, depth, key)
		default:
			err = r.skip()
		}
		if err != nil {
			return err
		}
	}
}

func (r *jsonReader) scalar(v *view, key string, token json.Token) {
	if token == nil {
		return
	}
	value := fmt.Sprint(token)
	switch key {
	case "error":
		r.failure = value
	case "type":
		v.Class = iosPrefix + strings.TrimPrefix(value, iosPrefix)
	default:
		v.setIOS(key, value)
	}
}

func (r *jsonReader) children(parent *view, depth int) error {
	for {
		token, err := r.decoder.Token()
		switch {
		case err != nil || token == json.Delim(']'):
			return err
		case token != json.Delim('{'):
			return ErrTruncated
		}
		kid := &view{}
		parent.kids = append(parent.kids, kid)
		if err := r.object(kid, depth); err != nil {
			kid.Traits |= screen.Hidden // what it lost may have said so
			return err
		}
	}
}

// skip reads to the end of an array or object that has been opened.
func (r *jsonReader) skip() error {
	for open := 1; open > 0; {
		token, err := r.decoder.Token()
		if err != nil {
			return err
		}
		switch token {
		case json.Delim('{'), json.Delim('['):
			if open++; open > MaxDepth {
				return r.admit(open)
			}
		case json.Delim('}'), json.Delim(']'):
			open--
		}
	}
	return nil
}
