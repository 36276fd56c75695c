package trace

import (
	"bytes"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

func TestEightHundredHeavyScreenshotsWouldStayUnderFortyMB(t *testing.T) {
	noise := image.NewGray(image.Rect(0, 0, 1080, 2400))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	var heavy bytes.Buffer
	if err := jpeg.Encode(&heavy, noise, nil); err != nil || heavy.Len() < 1<<20 {
		t.Fatalf("the screenshot has %d bytes: %v", heavy.Len(), err)
	}
	dir := t.TempDir()
	recorder, err := Create(dir, Run{}, NewSecrets())
	if err != nil {
		t.Fatal(err)
	}
	defer recorder.Close()
	c := recorder.Begin(Case{})
	kept := func(name string) []byte {
		path := c.NewPicture(name)
		if err := c.SavePicture(path, heavy.Bytes(), nil, image.Point{}); err != nil {
			t.Fatal(err)
		}
		content, _ := os.ReadFile(filepath.Join(dir, path))
		return content
	}
	if size := len(kept("")); size == 0 || 800*size > 38e6 {
		t.Errorf("a step's picture has %d bytes", size)
	}
	if !bytes.Equal(kept("home"), heavy.Bytes()) {
		t.Error("a picture that a person asked for, which may become a baseline, was changed")
	}
}
