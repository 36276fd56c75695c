package hierarchy

import (
	"bytes"

	tdparse "github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"

	"github.com/artemis/artemis/internal/screen"
)

// xmlReader builds views from a lexer's tokens. A conforming parser would refuse a whole
// screen for one odd character in a chat message.
type xmlReader struct {
	*document
	lexer *xml.Lexer
	open  []openTag
}

type openTag struct {
	name []byte
	view *view // nil for a wrapper around the windows
}

// readXML skips what comes before the hierarchy and after it. It may change text.
func (d *document) readXML(text []byte) error {
	r := xmlReader{document: d, lexer: xml.NewLexer(tdparse.NewInputBytes(text))}
	for {
		switch token, _ := r.lexer.Next(); token {
		case xml.ErrorToken:
			d.truncated = d.truncated || len(r.open) > 0
			return nil
		case xml.StartTagToken:
			if err := r.start(r.lexer.Text()); err != nil {
				return err
			}
		case xml.EndTagToken:
			if r.end(r.lexer.Text()) {
				return nil
			}
		}
	}
}

func (r *xmlReader) start(name []byte) error {
	platform, wrapper := recognise(name)
	if r.platform == "" {
		r.platform = platform
	}
	if len(r.open) == 0 && platform == "" {
		return nil
	}
	v := &view{}
	last := r.attributes(v, wrapper)
	if last == xml.ErrorToken {
		r.truncated = true
		return nil
	}
	if wrapper {
		v = nil
	} else {
		if v.Class == "" && string(name) != "node" {
			v.Class = decode(name)
		}
		if err := r.attach(v); err != nil {
			return err
		}
	}
	if last == xml.StartTagCloseToken && (!wrapper || len(r.open) == 0) {
		r.open = append(r.open, openTag{name, v})
	}
	return nil
}

// recognise tells the platform of a tag that may begin a hierarchy, and whether it only wraps the windows.
func recognise(tag []byte) (platform screen.Platform, wrapper bool) {
	switch {
	case string(tag) == "hierarchy":
		return screen.Android, true
	case string(tag) == "AppiumAUT":
		return screen.IOS, true
	case bytes.HasPrefix(tag, []byte(iosPrefix)):
		return screen.IOS, false
	}
	return "", false
}

// attributes reads to the end of a start tag and gives the token that ended it.
func (r *xmlReader) attributes(v *view, wrapper bool) xml.TokenType {
	for {
		token, _ := r.lexer.Next()
		if token != xml.AttributeToken {
			return token
		}
		name, value := r.lexer.Text(), r.lexer.AttrVal()
		if len(value) >= 2 && (value[0] == '"' || value[0] == '\'') {
			value = value[1 : len(value)-1]
		}
		switch {
		case wrapper && string(name) == "width":
			r.size.X = number(value)
		case wrapper && string(name) == "height":
			r.size.Y = number(value)
		case r.platform == screen.Android:
			v.setAndroid(name, value)
		default:
			v.setIOS(string(name), decode(value))
		}
	}
}

func (r *xmlReader) attach(v *view) error {
	depth := len(r.open) + 1
	if depth > 1 && r.open[0].view == nil {
		depth--
	}
	if depth == 1 {
		r.roots = append(r.roots, v)
	} else {
		parent := r.open[len(r.open)-1].view
		parent.kids = append(parent.kids, v)
	}
	return r.admit(depth)
}

// end closes the innermost element of that name, and reports whether that ends the document.
func (r *xmlReader) end(name []byte) bool {
	for i := len(r.open) - 1; i >= 0; i-- {
		if tag := r.open[i]; bytes.Equal(tag.name, name) {
			r.truncated = r.truncated || i < len(r.open)-1
			r.open = r.open[:i]
			return tag.view == nil
		}
	}
	r.truncated = r.truncated || len(r.open) > 0 // its start was lost
	return false
}
