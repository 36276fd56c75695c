package words

import "testing"

// A pattern matches the very text that it is written as, whatever else it does.
func FuzzJava(f *testing.F) {
	f.Add(`(?!Ad)\d++:\p{Digit}{2}\s\p{IsHan}+ \QC++\E[^a-z\]]`, "9:41 中 C++!")
	f.Fuzz(func(t *testing.T, source, text string) {
		_ = CheckJava(source) // it must only end
		pattern, err := CompileJava(source)
		if err != nil {
			return
		}
		_, _ = pattern.Match(text)
		if matches, err := pattern.Match(source); !matches {
			t.Errorf("%q does not match itself: %v", source, err)
		}
	})
}
