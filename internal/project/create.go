package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
)

const longestStem = 48 // in characters

// Stem makes a file's name, less its extension, out of any text.
func Stem(text string) string {
	parts := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	stem := []rune(strings.Join(parts, "-"))
	name := cmp.Or(strings.TrimRight(string(stem[:min(len(stem), longestStem)]), "-"), "flow")
	switch strings.TrimRight(name, "0123456789") {
	case "artemis", "config", "con", "prn", "aux", "nul", "com", "lpt": // settings, and Windows's devices
		name += "-flow"
	}
	return name
}

// CreateFlow saves a flow in dir under a name made from name, with a number if that is
// taken, and its lock if there is one. It overwrites nothing, and gives the flow's path.
func CreateFlow(dir, name string, f *flow.Flow, l *lock.Lock) (string, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	stem := filepath.Join(dir, Stem(name))
	for n := 1; ; n++ {
		path := stem + ".yaml"
		if n > 1 {
			path = fmt.Sprintf("%s-%d.yaml", stem, n)
		}
		if sharesLock(path) {
			continue
		}
		switch err := createFile(path, f.Text()); {
		case errors.Is(err, fs.ErrExist):
		case err != nil:
			return "", err
		case l != nil:
			return path, WriteLock(path, l)
		default:
			return path, nil
		}
	}
}

// sharesLock reports whether a flow at path would take the lock of another.
func sharesLock(path string) bool {
	for _, extension := range []string{".lock", ".yml", ".json"} {
		if _, err := os.Lstat(strings.TrimSuffix(path, ".yaml") + extension); err == nil {
			return true
		}
	}
	return false
}

func createFile(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(fmt.Errorf("cannot write %s: %w", path, err), os.Remove(path))
	}
	return nil
}
