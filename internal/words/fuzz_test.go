package words

import "testing"

// A pattern matches the very text that it is written as, whatever else it does.
func FuzzJava(f *testing.F) {
	f.Add(`(?!Ad)\d++:\p{Digit}{2}\s\p{IsHan}+ \QC++\E[^a-z\]]`, "9:41 中 C++!")
	f.Fuzz(func(t *testing.T, source, text string) {
		pattern, err := CompileJava(source)
		if checked := CheckJava(source); (checked == nil) != (err == nil) {
			t.Fatalf("the check gives %v, and compiling %v", checked, err)
		} else if err != nil {
			return
		}
		_, _ = pattern.Match(text)
		if matches, err := pattern.Match(source); !matches {
			t.Errorf("%q does not match itself: %v", source, err)
		}
	})
}
