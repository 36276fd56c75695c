package sight

import (
	"errors"
	"image"
	"slices"
)

// Tesseract looks for dark text on one light page. A screen has many grounds, so the lines are
// found here, by their edges, and handed over one by one.

const (
	edgeStep    = 28 // of light, between neighbours; JPEG noise stays below it
	tallestText = 90 // points
	lowestText  = 6
	mostBlots   = 20_000
	mostLines   = 480
)

var errTooBusy = errors.New("the picture has too much detail to be read. Name a smaller part of the screen")

// blot is a run of touching edge pixels: a letter, a word, an icon or an outline.
type blot struct {
	box    image.Rectangle
	pixels int
	hollow bool // nothing of it lies in the middle of its box
}

// findLines gives the boxes that may hold one line of text each, from the top down.
func (s *shot) findLines(area image.Rectangle) ([]image.Rectangle, error) {
	blots := s.blots(area)
	if len(blots) > mostBlots {
		return nil, errTooBusy
	}
	var marks, frames []image.Rectangle
	for _, b := range blots {
		w, h := b.box.Dx(), b.box.Dy()
		switch {
		case h > s.points(tallestText), b.hollow && h > s.points(14) && w > h*3/2,
			h > s.points(24) && b.pixels*8 < w*h*phoneWidth/s.points(phoneWidth), h > s.points(30) && w < s.points(4):
			frames = append(frames, b.box)
		case h < s.points(4) && w > s.points(30): // a rule or an underline
		default:
			marks = append(marks, b.box)
		}
	}
	lines := slices.DeleteFunc(joinMarks(marks, frames), func(line image.Rectangle) bool {
		return line.Dy() < s.points(lowestText) || line.Dy() > s.points(tallestText) || line.Dx()*4 < line.Dy()
	})
	slices.SortFunc(lines, func(a, b image.Rectangle) int { return a.Min.Y - b.Min.Y })
	for start, end := 0, 0; start < len(lines); start = end {
		for end = start + 1; end < len(lines) && level(lines[start], lines[end]); {
			end++
		}
		slices.SortFunc(lines[start:end], leftFirst)
	}
	if len(lines) > mostLines {
		return nil, errTooBusy
	}
	return lines, nil
}

func leftFirst(a, b image.Rectangle) int { return a.Min.X - b.Min.X }

func (s *shot) blots(area image.Rectangle) (blots []blot) {
	width := s.Rect.Dx()
	edge := make([]bool, len(s.luma.Pix))
	for y := area.Min.Y + 1; y < area.Max.Y-1; y++ {
		for x := area.Min.X + 1; x < area.Max.X-1; x++ {
			here := s.light(x, y)
			edge[y*width+x] = abs(here-s.light(x+1, y)) >= edgeStep || abs(here-s.light(x, y+1)) >= edgeStep
		}
	}
	var run []int
	for start := range edge {
		if !edge[start] {
			continue
		}
		edge[start], run = false, append(run[:0], start)
		var box image.Rectangle
		for i := 0; i < len(run); i++ {
			box = box.Union(pixelAt(run[i]%width, run[i]/width))
			for _, step := range [...]int{-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1} {
				if next := run[i] + step; edge[next] {
					edge[next], run = false, append(run, next)
				}
			}
		}
		if len(run) < 3 {
			continue
		}
		inset := image.Pt(box.Dy()/2, box.Dy()/4)
		middle := image.Rectangle{Min: box.Min.Add(inset), Max: box.Max.Sub(inset)}
		filled := slices.ContainsFunc(run, func(at int) bool { return image.Pt(at%width, at/width).In(middle) })
		blots = append(blots, blot{box, len(run), !filled})
	}
	return blots
}

// joinMarks joins marks that stand side by side until a wide gap or an outline parts them.
func joinMarks(marks, frames []image.Rectangle) []image.Rectangle {
	for {
		slices.SortFunc(marks, leftFirst)
		var lines []image.Rectangle
		for _, mark := range marks {
			if i := slices.IndexFunc(lines, func(line image.Rectangle) bool { return continues(line, mark, frames) }); i >= 0 {
				lines[i] = lines[i].Union(mark)
			} else {
				lines = append(lines, mark)
			}
		}
		if len(lines) == len(marks) {
			return lines
		}
		marks = lines
	}
}

// level reports whether two boxes share half of the lower one's height.
func level(a, b image.Rectangle) bool {
	return 2*(min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y)) >= min(a.Dy(), b.Dy())
}

func continues(line, mark image.Rectangle, frames []image.Rectangle) bool {
	gap, low, tall := mark.Min.X-line.Max.X, min(line.Dy(), mark.Dy()), max(line.Dy(), mark.Dy())
	if gap > tall || !level(line, mark) {
		return false
	}
	// An icon or picture is taller than the text beside it, and further off than a comma is.
	if gap > low/2 && 2*tall > 3*low && 2*gap > tall || gap > low && min(line.Dx(), mark.Dx()) > 2*low && tall > 2*low {
		return false
	}
	return !slices.ContainsFunc(frames, func(frame image.Rectangle) bool { return line.In(frame) != mark.In(frame) })
}
