package runs

import (
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"os"
	"path/filepath"

	"github.com/artemis/artemis/internal/trace"
)

// copier takes the cases of runs into a merged one, one at a time.
type copier struct {
	out          string
	merged       *trace.Run
	cases, steps int // how many it has numbered
}

func (c *copier) casesOf(parts []part) iter.Seq2[*trace.Case, error] {
	return func(yield func(*trace.Case, error) bool) {
		for _, p := range parts {
			for one, err := range p.run.WholeCases() {
				if err == nil {
					c.renumber(one)
					err = c.copyPictures(p.dir, picturesOf(one))
				}
				if !yield(one, err) {
					return
				}
			}
		}
	}
}

func (c *copier) renumber(one *trace.Case) {
	c.cases++
	one.Number = c.cases
	for _, step := range one.Steps {
		c.steps++
		step.Number = c.steps
	}
}

// copyPictures points each path at a copy of its picture, or empties it if dir has none.
func (c *copier) copyPictures(dir string, paths []*string) error {
	folder, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	copies := map[string]string{"": ""} // the picture after one step is that before the next
	for _, path := range paths {
		if _, copied := copies[*path]; !copied && holds(folder, *path) {
			if copies[*path], err = c.copyPicture(folder, *path); err != nil {
				return err
			}
		}
		*path = copies[*path]
	}
	return nil
}

// copyPicture names the copy by its content, so that two never collide and like ones are kept once.
func (c *copier) copyPicture(folder *os.Root, path string) (string, error) {
	content, err := folder.ReadFile(path)
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256(content)
	name := c.merged.PicturePath(hex.EncodeToString(digest[:12]))
	if _, err := os.Stat(filepath.Join(c.out, name)); err == nil {
		return name, nil
	}
	return name, trace.WritePicture(c.out, name, content)
}

func picturesOf(c *trace.Case) (paths []*string) {
	for _, step := range c.Steps {
		paths = append(paths, step.Pictures()...)
	}
	return paths
}

// holds reports whether a path names a file within the folder. A run from elsewhere may name any path.
func holds(folder *os.Root, path string) bool {
	info, err := folder.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
