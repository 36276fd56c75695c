package trace

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var phone = image.Pt(360, 800)

// whiteScreen gives a picture of phone at three pixels a unit.
func whiteScreen(t testing.TB) (asPNG, asJPG []byte) {
	white := image.NewRGBA(image.Rectangle{Max: phone.Mul(3)})
	draw.Draw(white, white.Bounds(), image.White, image.Point{}, draw.Src)
	var p, j bytes.Buffer
	check(t, png.Encode(&p, white))
	check(t, jpeg.Encode(&j, white, nil))
	return p.Bytes(), j.Bytes()
}

func TestSavePicture(t *testing.T) {
	dir := t.TempDir()
	recorder := create(t, dir, NewSecrets())
	c := recorder.Begin(Case{})
	asPNG, asJPG := whiteScreen(t)
	hide := []image.Rectangle{image.Rect(100, 100, 200, 120)}
	save := func(picture []byte, hide []image.Rectangle, screen image.Point) (string, error) {
		path := c.NewPicture("")
		err := c.SavePicture(path, picture, hide, screen)
		return folder(t, dir)[path], err
	}

	if got, err := save(asJPG, nil, phone); err != nil || got != string(asJPG) {
		t.Errorf("a JPEG with nothing to hide was changed (%v)", err)
	}
	for _, picture := range [][]byte{asPNG, asJPG} {
		content, err := save(picture, hide, phone)
		check(t, err)
		got, err := jpeg.Decode(strings.NewReader(content))
		check(t, err)
		dark := func(x, y int) bool { r, _, _, _ := got.At(x, y).RGBA(); return r < 0x5000 }
		if got.Bounds().Size() != phone.Mul(3).Div(2) || !dark(149, 149) || !dark(301, 181) || dark(225, 195) || dark(112, 82) {
			t.Errorf("the picture of %v is painted wrongly", got.Bounds())
		}
	}
	for name, tt := range map[string]struct {
		picture []byte
		screen  image.Point
	}{"cut off": {asJPG[:500], phone}, "no size": {asJPG, image.Point{}}, "turned": {asJPG, image.Pt(800, 360)}} {
		if got, err := save(tt.picture, hide, tt.screen); err == nil || got != "" {
			t.Errorf("%s: a picture that may show a secret was kept", name)
		}
	}
	if c.SavePicture("../x.jpg", asJPG, nil, phone) == nil {
		t.Error("a path that was not reserved was taken")
	}
	finish(t, recorder, dir)
}

func TestAnyNameMakesASafeFile(t *testing.T) {
	dir := t.TempDir()
	recorder := create(t, dir, NewSecrets())
	c := recorder.Begin(Case{})
	for name, end := range map[string]string{
		"../../etc/x": "-etc-x.jpg", `C:\a b?#%`: "-C-a-b.jpg", "首页": "-首页.jpg", "\x00": ".jpg", strings.Repeat("𠮷", 300): "𠮷.jpg",
	} {
		path := c.NewPicture(name)
		check(t, c.SavePicture(path, []byte(jpegSignature), nil, phone))
		if filepath.Dir(path) != picturesDir || !strings.HasSuffix(path, end) {
			t.Errorf("%q became %q", name, path)
		}
	}
	finish(t, recorder, dir)
}

func TestCloseReportsAPictureThatCouldNotBeWritten(t *testing.T) {
	dir := t.TempDir()
	recorder := create(t, dir, NewSecrets())
	c := recorder.Begin(Case{})
	check(t, os.WriteFile(filepath.Join(dir, picturesDir), nil, 0o666))
	saving := c.SavePicture(c.NewPicture(""), []byte(jpegSignature), nil, phone)
	if _, closing := recorder.Close(); saving == nil || closing == nil {
		t.Errorf("got %v and %v", saving, closing)
	}
}

func BenchmarkPNGAsJPEG(b *testing.B) {
	picture, _ := whiteScreen(b)
	for b.Loop() {
		_, err := AsJPEG(picture, nil, phone)
		check(b, err)
	}
}
