package model

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"github.com/artemis/artemis/internal/trace"
)

// Probe asks the model of a role one small made-up question, with a picture for Perceive,
// and describes how it answered. A wrong answer is an error.
func (c *Client) Probe(ctx context.Context, role string) (string, error) {
	question, want, err := probeFor(role)
	if err != nil {
		return "", err
	}
	var last trace.ModelCall
	answer, err := c.Ask(ctx, question, func(call trace.ModelCall) { last = call })
	if err != nil {
		return "", err
	}
	s := c.servers[c.Name(role)]
	if answer["answer"] != want {
		err = fmt.Errorf("%s answered %s where %q was right", last.Model, s.quote(answer["answer"]), want)
		if role == Perceive { // some servers drop a picture without a word
			err = fmt.Errorf("%w: %w", ErrNoPictures, err)
		}
		return "", err
	}
	spoken, _ := s.known()
	return fmt.Sprintf("%s at %s answered in %.1f s, %v", last.Model, s.address.Host, float64(last.MS)/1000, spoken.format), nil
}

func probeFor(role string) (question Question, want string, err error) {
	question = Question{Role: role, Instructions: `Reply with one JSON object: {"answer": "..."}.`}
	if role != Perceive {
		question.Prompt = "A screen has three buttons: Help, Sign in and Cart. Which one opens the shopping cart?"
		question.Schema = Schema{{Name: "answer", Choices: []string{"Help", "Sign in", "Cart"}}}
		return question, "Cart", nil
	}
	square := image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(square, square.Bounds(), image.NewUniform(color.RGBA{R: 255, G: 230, A: 255}), image.Point{}, draw.Src)
	var picture bytes.Buffer
	err = png.Encode(&picture, square)
	question.Picture, question.Prompt = picture.Bytes(), "Is the picture red, green, blue, yellow, black or white?"
	question.Schema = Schema{{Name: "answer", Choices: []string{"red", "green", "blue", "yellow", "black", "white"}}}
	return question, "yellow", err
}
