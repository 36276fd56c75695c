package screen

import (
	"fmt"
	"image"
)

// Rect is in the units of the device's touches: pixels on Android, points on iOS, CSS pixels on the web.
type Rect = image.Rectangle

// Point is in the units of a Rect.
type Point = image.Point

// Box is the rectangle with these edges. Unlike image.Rect it leaves a reversed one empty.
func Box(left, top, right, bottom int) Rect {
	return Rect{Min: Point{X: left, Y: top}, Max: Point{X: right, Y: bottom}}
}

// Centre is the middle of r.
func Centre(r Rect) Point { return r.Min.Add(r.Max).Div(2) }

// Area is the size of r, and 0 when it is empty.
func Area(r Rect) int {
	if r.Empty() {
		return 0
	}
	return r.Dx() * r.Dy()
}

// FormatBounds writes r as "[left,top][right,bottom]".
func FormatBounds(r Rect) string {
	return fmt.Sprintf("[%d,%d][%d,%d]", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
}

// ParseBounds reads what FormatBounds writes.
func ParseBounds(s string) (Rect, error) {
	var r Rect
	if _, err := fmt.Sscanf(s, "[%d,%d][%d,%d]", &r.Min.X, &r.Min.Y, &r.Max.X, &r.Max.Y); err != nil {
		return Rect{}, fmt.Errorf("%q is not of the form [left,top][right,bottom]", s)
	}
	return r, nil
}

// SameLine reports whether the middle of the shorter rectangle lies within the height of the other.
func SameLine(a, b Rect) bool {
	if a.Dy() > b.Dy() {
		a, b = b, a
	}
	y := Centre(a).Y
	return b.Min.Y <= y && y <= b.Max.Y
}

// Gap is the distance between the nearest edges of two rectangles, across plus down.
func Gap(a, b Rect) int {
	return max(0, a.Min.X-b.Max.X, b.Min.X-a.Max.X) + max(0, a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y)
}

// fills reports whether r takes up at least percent of whole.
func fills(r, whole Rect, percent int) bool {
	return Area(r.Intersect(whole))*100 >= Area(whole)*percent
}
