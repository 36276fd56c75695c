package model

import (
	"errors"
	"fmt"
	"net/http"
	"unicode/utf8"
)

const (
	largestPicture = 3 << 20 // in base64 it is within every provider's limit
	pictureTokens  = 1000    // about what a phone's screen costs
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
	total := estimateTokens(q.Instructions) + estimateTokens(q.Prompt)
	for _, example := range q.Examples {
		total += estimateTokens(example.Prompt) + estimateTokens(example.Reply)
	}
	if q.Picture != nil {
		total += pictureTokens
	}
	return total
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
