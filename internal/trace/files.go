package trace

import (
	"os"
	"path/filepath"
)

// Pictures gives the step's fields that name a picture. Any of them may be empty.
func (s *Step) Pictures() []*string {
	return []*string{&s.Before, &s.After, &s.Expected, &s.Difference}
}

// Files gives the exploration's fields that name a picture or a flow. Any of them may be empty.
func (x *Exploration) Files() (paths []*string) {
	for i := range x.Screens {
		paths = append(paths, &x.Screens[i].Picture)
	}
	for i := range x.Findings {
		paths = append(paths, &x.Findings[i].Picture, &x.Findings[i].Flow)
	}
	for i := range x.HeldBack {
		paths = append(paths, &x.HeldBack[i].Picture)
	}
	return paths
}

// PicturePath gives a path for a picture of the run, by which a later run in the same folder knows it.
func (r *Run) PicturePath(name string) string {
	return picturesDir + "/" + picturePrefix(r) + name + ".jpg"
}

// WritePicture stores a picture at one of the paths of the run in dir.
func WritePicture(dir, path string, content []byte) error {
	if err := os.MkdirAll(filepath.Join(dir, picturesDir), 0o777); err != nil {
		return err
	}
	return replaceFile(filepath.Join(dir, path), content)
}
