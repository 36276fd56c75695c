package words

import "slices"

var negations = []string{"not", "no", "never", "un", "non", "cannot", "t", "不", "未", "没", "无", "非"}

// Negates reports whether a text ends in a word that turns round the meaning of what follows.
func Negates(text string) bool {
	parts := Split(text)
	n := len(parts)
	return n > 0 && slices.Contains(negations, parts[n-1]) || n > 1 && parts[n-2]+parts[n-1] == "没有"
}
