package standin

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"golang.org/x/image/draw"

	"github.com/artemis/artemis/internal/screen"
)

// box is how a view shows when the app has no picture of its own.
type box struct {
	bounds screen.Rect
	shade  uint8
}

// picture gives the screen as a PNG, in pixels.
func (p *Phone) picture() ([]byte, error) {
	s, err := p.look()
	if err != nil {
		return nil, err
	}
	if p.smallPictures {
		s.Scale = 1
	}
	var app image.Image
	if s.window(appWindow) != nil {
		app, _ = p.screens.Picture(p.life) // a phone always has a picture, so boxes stand in for one that failed
	}
	var boxes []box
	for _, w := range s.windows {
		if app == nil || w.kind > dialogWindow {
			boxes = append(boxes, s.boxes(w.root)...)
		}
	}
	if app != nil {
		return s.paint(app, boxes)
	}
	// A real phone encodes on its own processor, so this one spares the host's where it can.
	key := fmt.Sprint(s.size(), boxes)
	if kept, ok := p.pictures.Load(key); ok {
		return kept.([]byte), nil
	}
	picture, err := s.paint(nil, boxes)
	if err == nil {
		p.pictures.Store(key, picture)
	}
	return picture, err
}

func (s *scene) boxes(root *View) (boxes []box) {
	for view := range root.all() {
		if view == root || len(view.Children) == 0 {
			boxes = append(boxes, box{s.pixels(view.Bounds), uint8(240 - when(view != root, 40+len(view.Text)*7%160))})
		}
	}
	return boxes
}

func (s *scene) paint(app image.Image, boxes []box) ([]byte, error) {
	canvas := image.NewRGBA(s.pixels(s.bounds()))
	if app != nil {
		draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
		draw.NearestNeighbor.Scale(canvas, s.pixels(s.toScreen(screen.Rect{Max: s.Size})), app, app.Bounds(), draw.Src, nil)
	}
	for _, b := range boxes {
		draw.Draw(canvas, b.bounds, image.NewUniform(color.Gray{Y: b.shade}), image.Point{}, draw.Src)
	}
	var encoded bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, canvas)
	return encoded.Bytes(), err
}
