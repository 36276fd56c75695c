package sight

import "image"

// IsBlank reports whether the screen is of one colour, a phone's status and navigation bars aside.
func IsBlank(picture []byte) (bool, error) {
	s, err := decode(picture)
	if err != nil {
		return false, err
	}
	width, height := s.Rect.Dx(), s.Rect.Dy()
	band := height * 7 / 100
	if !s.marks(image.Rect(0, band, width, height-band)).Empty() {
		return false, nil
	}
	// A status bar has things at both ends, and a navigation bar is centred. Other marks are content.
	top, bottom := s.marks(image.Rect(0, 0, width, band)), s.marks(image.Rect(0, height-band, width, height))
	return (top.Empty() || top.Min.X < width/4 && top.Max.X > width*3/4) &&
		(bottom.Empty() || abs(bottom.Min.X+bottom.Max.X-width) < width/20), nil
}

// marks gives the box of the pixels in an area that are not of the colour at the picture's centre.
func (s *shot) marks(area image.Rectangle) (box image.Rectangle) {
	const noise = 8
	ground := s.RGBAAt(s.Rect.Dx()/2, s.Rect.Dy()/2)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if colourGap(s.RGBAAt(x, y), ground) > noise {
				box = box.Union(pixelAt(x, y))
			}
		}
	}
	return box
}
