package sight

import (
	"image"
	"image/color"
)

// tileSide is that of JPEG's own tiles, within which its noise adds up to nearly nothing.
const tileSide = 8

// changes are where two pictures of one size differ to the eye.
type changes struct {
	strokes []image.Rectangle // in each tile, the box of the pixels where a shape came or went
	tints   []image.Rectangle // the tiles whose colour as a whole is another
}

func findChanges(a, b *shot, area image.Rectangle) (c changes) {
	for y := area.Min.Y / tileSide * tileSide; y < area.Max.Y; y += tileSide {
		for x := area.Min.X / tileSide * tileSide; x < area.Max.X; x += tileSide {
			tile := image.Rect(x, y, x+tileSide, y+tileSide).Intersect(area)
			if identical(a, b, tile) {
				continue
			}
			lowA, highA := a.lightRange(tile.Inset(-2))
			lowB, highB := b.lightRange(tile.Inset(-2))
			// Noise and anti-aliasing grow with the contrast of what both pictures show.
			contrast := min(highA-lowA, highB-lowB)
			if box := changedStrokes(a, b, tile, contrast); !box.Empty() {
				c.strokes = append(c.strokes, box)
			}
			if tile.Dx()*tile.Dy() >= tileSide*tileSide/2 && changedTint(a, b, tile, contrast) {
				c.tints = append(c.tints, tile)
			}
		}
	}
	return c
}

func identical(a, b *shot, tile image.Rectangle) bool {
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		from, to := a.PixOffset(tile.Min.X, y), a.PixOffset(tile.Max.X, y)
		if string(a.Pix[from:to]) != string(b.Pix[from:to]) {
			return false
		}
	}
	return true
}

// changedStrokes looks for pixels that no shift of half a pixel explains, and whose
// neighbourhood has gained or lost ink. Noise and anti-aliasing only move ink about.
func changedStrokes(a, b *shot, tile image.Rectangle, contrast int) (box image.Rectangle) {
	pixelLimit, inkLimit := 20+contrast/12, 9*(6+contrast/16)
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		for x := tile.Min.X; x < tile.Max.X; x++ {
			if abs(a.light(x, y)-b.light(x, y)) <= pixelLimit {
				continue
			}
			inkA, lowA, highA := a.around(x, y)
			inkB, lowB, highB := b.around(x, y)
			beyond := max(lowB-a.light(x, y), a.light(x, y)-highB, lowA-b.light(x, y), b.light(x, y)-highA)
			if beyond > pixelLimit && abs(inkA-inkB) > inkLimit {
				box = box.Union(pixelAt(x, y))
			}
		}
	}
	return box
}

// around gives the sum of light in a pixel and its neighbours, and its range within half a pixel.
func (s *shot) around(x, y int) (sum, low, high int) {
	here := s.light(x, y)
	low, high = here, here
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			light := s.light(min(max(x+dx, 0), s.Rect.Max.X-1), min(max(y+dy, 0), s.Rect.Max.Y-1))
			if sum += light; dx == 0 || dy == 0 {
				low, high = min(low, (here+light)/2), max(high, (here+light)/2)
			}
		}
	}
	return sum, low, high
}

func changedTint(a, b *shot, tile image.Rectangle, contrast int) bool {
	lightA, blueA, redA := a.mean(tile)
	lightB, blueB, redB := b.mean(tile)
	if abs(lightA-lightB) > 5+contrast/16 {
		return true
	}
	// JPEG smears colour over twice the distance, so colour must differ there too.
	if max(abs(blueA-blueB), abs(redA-redB)) <= 6+contrast/24 {
		return false
	}
	corner := tile.Min.Div(2 * tileSide).Mul(2 * tileSide)
	wide := image.Rect(0, 0, 2*tileSide, 2*tileSide).Add(corner).Intersect(a.Rect)
	_, blueA, redA = a.mean(wide)
	_, blueB, redB = b.mean(wide)
	return max(abs(blueA-blueB), abs(redA-redB)) > 5+contrast/48
}

func (s *shot) mean(r image.Rectangle) (light, blue, red int) {
	var sumR, sumG, sumB int
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			c := s.RGBAAt(x, y)
			sumR, sumG, sumB = sumR+int(c.R), sumG+int(c.G), sumB+int(c.B)
		}
	}
	n := r.Dx() * r.Dy()
	y, cb, cr := color.RGBToYCbCr(uint8(sumR/n), uint8(sumG/n), uint8(sumB/n))
	return int(y), int(cb), int(cr)
}

func union(boxes []image.Rectangle) (all image.Rectangle) {
	for _, box := range boxes {
		all = all.Union(box)
	}
	return all
}
