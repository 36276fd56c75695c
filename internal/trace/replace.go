package trace

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
)

// ReplaceFile writes a file of a run's folder so that a reader finds the old content or the new, never a part.
func ReplaceFile(path string, render func(io.Writer) error) error {
	draft, err := os.Create(draftOf(path))
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	content := bufio.NewWriter(draft)
	if err := cmp.Or(render(content), content.Flush(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func replaceFile(path string, content []byte) error {
	return ReplaceFile(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func draftOf(path string) string { return fmt.Sprintf("%s.%d.tmp", path, os.Getpid()) }
