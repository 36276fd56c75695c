package model

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/words"
)

const (
	largestPicture = 3 << 20 // in base64 it is within every provider's limit
	pictureTokens  = 1000    // about what a phone's screen costs
	// smallestRemnant is half of the smallest context in use, which is what Ollama keeps of a
	// prompt that is too long. A lower count comes from a server that does not count.
	smallestRemnant = 1000
)

// ErrNoPictures is wrapped by the error for a question with a picture when no model is named
// to perceive, or the one that is takes only text. The caller can go on without.
var ErrNoPictures = errors.New("no model takes pictures")

// Question is one thing to ask.
type Question struct {
	// Role is Perceive, Decide, Generate, or the name of another job for the model that
	// decides, in letters and underscores.
	Role         string
	Instructions string
	Examples     []Example
	Prompt       string
	// Picture is a PNG or JPEG file, or nil. The caller has downscaled it and hidden its secrets.
	Picture []byte
	Schema  Schema
}

// Example is a prompt with a good reply.
type Example struct{ Prompt, Reply string }

// Tokens estimates the size of the whole question. Models count differently, so it is rough.
func (q Question) Tokens() int {
	if q.Picture != nil {
		return estimateTokens(q.text()) + pictureTokens
	}
	return estimateTokens(q.text())
}

func (q Question) text() string {
	text := q.Instructions
	for _, example := range q.Examples {
		text += example.Prompt + example.Reply
	}
	return text + q.Prompt
}

// estimateTokens counts a token for four ASCII characters, and for each other one.
func estimateTokens(text string) int {
	quarters := 0
	for _, r := range text {
		if r < utf8.RuneSelf {
			quarters++
		} else {
			quarters += 4
		}
	}
	return (quarters + 3) / 4
}

func (q Question) pictureType() string { return http.DetectContentType(q.Picture) }

func (q Question) pictureInBase64() string { return base64.StdEncoding.EncodeToString(q.Picture) }

// in gives the question as a server of this dialect needs it.
func (q Question) in(spoken dialect) Question {
	if spoken.format != jsonSchema {
		q.Instructions += "\n\n" + q.Schema.demand()
	}
	return q
}

// lostOn reports whether a server that counted this many tokens cannot have read all of the
// text. No tokenizer in use packs five letters, or three Chinese characters, into its average token.
func (q Question) lostOn(counted int) bool {
	fifteenths := 0
	for _, r := range words.Tidy(q.text()) {
		if words.IsHan(r) {
			fifteenths += 5
		} else {
			fifteenths += 3
		}
	}
	return counted >= smallestRemnant && counted < fifteenths/15
}

func (q Question) check() error {
	if q.Picture == nil {
		return nil
	}
	if kind := q.pictureType(); kind != "image/png" && kind != "image/jpeg" {
		return errors.New("the picture for the model is neither PNG nor JPEG")
	}
	if len(q.Picture) > largestPicture {
		return fmt.Errorf("the picture for the model is larger than %d MB", largestPicture>>20)
	}
	return nil
}
