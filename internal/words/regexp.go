package words

import (
	"regexp"
	"sync"
)

// Regexp gives an expression that is compiled on first use, so that it costs no command its start-up.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
