package words

import (
	"strings"

	"github.com/hbollon/go-edlib"
)

// Similarity scores two labels from 0 to 1 by their shared pairs of characters,
// which suits short Chinese labels as well as English ones.
func Similarity(a, b string) float64 {
	a, b = Key(a), Key(b)
	if a == b {
		return 1
	}
	return float64(edlib.SorensenDiceCoefficient("^"+a+"$", "^"+b+"$", 2))
}

// Nearest gives the choice that a mistyped word most likely meant, or "".
func Nearest(typed string, choices []string) string {
	typed = strings.ToLower(typed)
	best, fewest := "", max(1, len([]rune(typed))/3)+1
	for _, choice := range choices {
		if edits := edlib.OSADamerauLevenshteinDistance(typed, strings.ToLower(choice)); edits < fewest {
			best, fewest = choice, edits
		}
	}
	return best
}
