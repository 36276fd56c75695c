package sight

import (
	"encoding/base64"
	"errors"
	"image"
	"image/color"
	"math"
)

const (
	gridSide   = 12
	gridLevels = 3 // the highest of the four levels of a cell, in a hash
	hashBytes  = 3 + gridSide*gridSide/4
	inkFloor   = 16 // of light: what is nearer to the ground is noise

	furthestColour = 80
	furthestShape  = 0.3 // in the cell that differs most, from 0 to 1
	clearMargin    = 0.12
)

// likeness is how an icon looks, whatever its size and the space around it.
type likeness struct {
	ground, ink color.RGBA
	grid        [gridSide * gridSide]float64 // how much ink, from 0 to 1
}

// Hash gives 52 characters by which Locate knows the picture in a region again. They hold its
// rough shape and two coarse colours, from which no text can be read back.
func Hash(picture []byte, region image.Rectangle, screenSize image.Point) (string, error) {
	s, area, err := decodeRegion(picture, region, screenSize)
	if err != nil {
		return "", err
	}
	l, ok := s.likeness(area)
	if !ok {
		return "", errors.New("the region is of one colour, so there is no picture to know it by")
	}
	coarse := func(ground, ink uint8) byte { return ground&0xF0 | ink>>4 }
	packed := make([]byte, hashBytes)
	packed[0], packed[1], packed[2] = coarse(l.ground.R, l.ink.R), coarse(l.ground.G, l.ink.G), coarse(l.ground.B, l.ink.B)
	for i, amount := range l.grid {
		packed[3+i/4] |= byte(math.Round(amount*gridLevels)) << (i % 4 * 2)
	}
	return base64.RawURLEncoding.EncodeToString(packed), nil
}

func parseHash(hash string) (l likeness, ok bool) {
	packed, err := base64.RawURLEncoding.DecodeString(hash)
	if err != nil || len(packed) != hashBytes {
		return l, false
	}
	l.ground = color.RGBA{R: packed[0]&0xF0 + 8, G: packed[1]&0xF0 + 8, B: packed[2]&0xF0 + 8}
	l.ink = color.RGBA{R: packed[0]<<4 + 8, G: packed[1]<<4 + 8, B: packed[2]<<4 + 8}
	for i := range l.grid {
		l.grid[i] = float64(packed[3+i/4]>>(i%4*2)&gridLevels) / gridLevels
	}
	return l, true
}

// Locate gives the one candidate that shows the hashed picture. It gives none when another is
// nearly as like it, or when the picture or the hash cannot be read.
func Locate(picture []byte, screenSize image.Point, hash string, candidates []image.Rectangle) (index int, ok bool) {
	wanted, ok := parseHash(hash)
	if !ok {
		return -1, false
	}
	s, _, err := decodeRegion(picture, image.Rectangle{}, screenSize)
	if err != nil {
		return -1, false
	}
	best, second := math.Inf(1), math.Inf(1)
	for i, candidate := range candidates {
		l, ok := s.likeness(s.pixels(candidate, screenSize))
		if !ok {
			continue
		}
		distance := wanted.distance(l)
		if distance < best {
			index = i
		}
		best, second = min(best, distance), min(second, max(best, distance))
	}
	if best > furthestShape || second-best < clearMargin {
		return -1, false
	}
	return index, true
}

// distance is the greatest difference in any cell, beyond what a hash rounds away.
func (l likeness) distance(other likeness) (worst float64) {
	if max(colourGap(l.ground, other.ground), colourGap(l.ink, other.ink)) > furthestColour {
		return 1
	}
	for i, amount := range l.grid {
		worst = max(worst, math.Abs(amount-other.grid[i])-0.5/gridLevels)
	}
	return worst
}

// eachInk visits the pixels that stand out from the ground's light, and says by how much.
func (s *shot) eachInk(area image.Rectangle, ground int, visit func(x, y int, amount float64)) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if amount := abs(s.light(x, y) - ground); amount > inkFloor {
				visit(x, y, float64(amount))
			}
		}
	}
}

// likeness lays the grid over the ink by its centre and spread, which blur and scale leave alone.
func (s *shot) likeness(area image.Rectangle) (l likeness, ok bool) {
	if area.Empty() {
		return l, false
	}
	area = area.Inset(min(area.Dx(), area.Dy()) / 10) // a button's frame is the same round every icon
	ground, light := s.ground(area)
	var total, sumX, sumY, squaresX, squaresY float64
	s.eachInk(area, light, func(x, y int, amount float64) {
		fx, fy := float64(x), float64(y)
		total, sumX, sumY = total+amount, sumX+amount*fx, sumY+amount*fy
		squaresX, squaresY = squaresX+amount*fx*fx, squaresY+amount*fy*fy
	})
	if total < 255 {
		return l, false
	}
	centreX, centreY := sumX/total, sumY/total
	cell := 4.6 * math.Sqrt(max(squaresX/total-centreX*centreX, squaresY/total-centreY*centreY, 1)) / gridSide
	s.eachInk(area, light, func(x, y int, amount float64) {
		l.spread((float64(x)-centreX)/cell+(gridSide-1)/2.0, (float64(y)-centreY)/cell+(gridSide-1)/2.0, max(1, 1.5/cell), amount)
	})
	most := 1e-9
	for _, amount := range l.grid {
		most = max(most, amount)
	}
	for i := range l.grid {
		l.grid[i] /= most
	}
	l.ground, l.ink = ground, s.inkColour(area, light)
	return l, true
}

// spread shares a pixel's ink among the cells within reach of it.
func (l *likeness) spread(x, y, reach, amount float64) {
	for row := max(0, int(math.Ceil(y-reach))); row < gridSide && float64(row) < y+reach; row++ {
		for column := max(0, int(math.Ceil(x-reach))); column < gridSide && float64(column) < x+reach; column++ {
			l.grid[row*gridSide+column] += amount * (reach - math.Abs(float64(row)-y)) * (reach - math.Abs(float64(column)-x))
		}
	}
}

// inkColour is the mean colour of the ink, in which its soft edges count for little.
func (s *shot) inkColour(area image.Rectangle, ground int) color.RGBA {
	var total, r, g, b float64
	s.eachInk(area, ground, func(x, y int, amount float64) {
		c, weight := s.RGBAAt(x, y), amount*amount*amount
		total, r, g, b = total+weight, r+weight*float64(c.R), g+weight*float64(c.G), b+weight*float64(c.B)
	})
	return color.RGBA{R: uint8(r / total), G: uint8(g / total), B: uint8(b / total)}
}
