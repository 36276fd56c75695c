package suite

import (
	"runtime"
	"slices"
	"strings"
)

// Environment is a process's variables, as os.Environ gives them.
type Environment []string

// Get gives a variable's value, or "".
func (e Environment) Get(name string) string {
	value, _ := e.lookup(name)
	return value
}

func (e Environment) lookup(name string) (string, bool) {
	for _, pair := range slices.Backward(e) {
		// Windows ignores the case of names, and spells PATH as Path.
		key, value, _ := strings.Cut(pair, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value, true
		}
	}
	return "", false
}
