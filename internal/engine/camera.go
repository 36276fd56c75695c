package engine

import (
	"context"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

const (
	pictureTime     = 10 * time.Second
	lastPictureTime = 3 * time.Second
	mostInFlight    = 4
)

// Album stores a case's pictures.
type Album interface {
	NewPicture(name string) string
	SavePicture(path string, picture []byte, hide []image.Rectangle, screenSize image.Point) error
}

// camera takes pictures beside the steps, and not in their way. A picture shows some moment
// between two reads, so it is stored only once both are known, with the secrets of both
// painted over.
type camera struct {
	device  device.Device
	album   Album
	secrets *trace.Secrets
	fields  []*screen.Element // those that were given a secret, however they show it
	drawn   []screen.Rect
	off     bool // it takes no picture but one that was promised

	promised string // the path of the last action's picture, not yet taken
	lastPath string
	lastView *screen.Snapshot
	lastShot *shot
	open     []*shot
	slots    chan struct{}
	saving   sync.WaitGroup
	ctx      context.Context
	stop     context.CancelFunc
}

type shot struct {
	path   string
	size   screen.Point
	places [][]screen.Rect // of secrets, in each snapshot from the one before it on
	unsafe bool

	done    chan struct{}
	takenAt time.Time
	picture []byte
	err     error
}

func newCamera(d device.Device, album Album, secrets *trace.Secrets) *camera {
	c := &camera{device: d, album: album, secrets: secrets, slots: make(chan struct{}, mostInFlight)}
	c.ctx, c.stop = context.WithCancel(context.Background())
	return c
}

// next gives the path of the picture after the action that is about to be made. It is
// taken when the next step has the screen as it wants it.
func (c *camera) next() string {
	if !c.off {
		c.promised = c.album.NewPicture("")
	}
	return c.promised
}

// of gives the path of a picture of the snapshot, and takes one unless the last will do.
func (c *camera) of(s *screen.Snapshot) string {
	if c.off && c.promised == "" {
		c.lastView, c.lastShot = nil, nil
		return ""
	}
	if c.promised == "" && c.lastView != nil && looksSame(c.lastView, s) {
		return c.lastPath
	}
	if c.lastPath, c.promised = c.promised, ""; c.lastPath == "" {
		c.lastPath = c.album.NewPicture("")
	}
	c.lastView = s
	c.lastShot = c.take(c.lastPath, s)
	return c.lastPath
}

// named takes a picture that a person asked for, and waits for it.
func (c *camera) named(name string, s *screen.Snapshot) (string, error) {
	taken := c.take(c.album.NewPicture(name), s)
	<-taken.done
	return taken.path, taken.err
}

func looksSame(a, b *screen.Snapshot) bool {
	return a == b || samePlace(a, b) && screen.Compare(a, b).Without((*screen.Element).ChangesByItself).Empty()
}

func (c *camera) take(path string, s *screen.Snapshot) *shot {
	taken := &shot{path: path, size: s.Size, done: make(chan struct{})}
	c.include(taken, s)
	c.open = append(c.open, taken)
	c.slots <- struct{}{}
	develop := c.device.Screenshot
	if snapper, ok := c.device.(device.Snapper); ok {
		develop = snapper.Snap()
	}
	go func() {
		ctx, cancel := context.WithTimeout(c.ctx, pictureTime)
		defer cancel()
		taken.picture, taken.err = develop(ctx)
		taken.takenAt = time.Now()
		close(taken.done)
		<-c.slots
	}()
	return taken
}

// bytes waits for the picture, and gives nil if it could not be taken.
func (s *shot) bytes() []byte {
	<-s.done
	return s.picture
}

// keep stores a picture that has no secret in it, and gives its path.
func (c *camera) keep(name string, picture []byte, size screen.Point) string {
	path := c.album.NewPicture(name)
	c.saving.Go(func() { _ = c.album.SavePicture(path, picture, nil, size) })
	return path
}

// concealPlaces has the secrets that were read off a drawing painted over until the next are.
func (c *camera) concealPlaces(places []screen.Rect) { c.drawn = places }

// conceal has fields painted over from now on.
func (c *camera) conceal(fields []*screen.Element) { c.fields = append(c.fields, fields...) }

func (c *camera) include(taken *shot, s *screen.Snapshot) {
	taken.places = append(taken.places, append(c.secretPlaces(s), c.drawn...))
	taken.unsafe = taken.unsafe || !c.secrets.Empty() && (s.CutOff || s.Size != taken.size || slices.ContainsFunc(s.Passing, c.secrets.In))
}

func (c *camera) secretPlaces(s *screen.Snapshot) (places []screen.Rect) {
	if c.secrets.Empty() {
		return nil
	}
	for _, e := range s.Elements {
		if !e.Traits.Has(screen.Hidden) && (e.Text != "" && c.secrets.In(e.Text) || e.Value != "" && c.secrets.In(e.Value) ||
			e.Hint != "" && c.secrets.In(e.Hint) || e.Description != "" && c.secrets.In(e.Description)) {
			places = append(places, e.Bounds)
		}
	}
	for _, field := range c.fields {
		if twin := s.Twin(field); twin != nil && twin.Value != "" && !slices.Contains(places, twin.Bounds) {
			places = append(places, twin.Bounds)
		}
	}
	return places
}

// saw stores the pictures that were complete before this read began.
func (c *camera) saw(s *screen.Snapshot, readBegan time.Time) {
	c.open = slices.DeleteFunc(c.open, func(taken *shot) bool {
		c.include(taken, s)
		select {
		case <-taken.done:
			if taken.takenAt.Before(readBegan) {
				c.store(taken)
				return true
			}
		default:
		}
		return false
	})
}

func (c *camera) store(taken *shot) {
	if taken.err == nil && !taken.unsafe {
		// The album reports a disk that fails; a picture that it cannot clear is left out.
		c.saving.Go(func() { _ = c.album.SavePicture(taken.path, taken.picture, taken.hidden(), taken.size) })
	}
}

// hidden gives what to paint over. A secret that moved may have been anywhere on its way.
func (s *shot) hidden() []screen.Rect {
	all := slices.Concat(s.places...)
	for i := 1; i < len(s.places); i++ {
		was, is := s.places[i-1], s.places[i]
		left := slices.ContainsFunc(was, func(r screen.Rect) bool { return !slices.Contains(is, r) })
		came := slices.ContainsFunc(is, func(r screen.Rect) bool { return !slices.Contains(was, r) })
		if left && came {
			var way screen.Rect
			for _, r := range slices.Concat(was, is) {
				way = way.Union(r)
			}
			all = append(all, screen.Box(0, way.Min.Y, s.size.X, way.Max.Y))
		}
	}
	return slices.DeleteFunc(all, func(r screen.Rect) bool { return !r.Overlaps(screen.Rect{Max: s.size}) })
}

// finish takes the last action's picture and stores all that are open. It reads the screen
// once more only when there are secrets to look for.
func (c *camera) finish(now *screen.Snapshot, read func() *screen.Snapshot) {
	defer time.AfterFunc(lastPictureTime, c.stop).Stop()
	if c.promised != "" && now != nil {
		c.of(now)
	}
	for _, taken := range c.open {
		<-taken.done
	}
	if len(c.open) > 0 && !c.secrets.Empty() {
		now = read()
	}
	if now != nil {
		c.saw(now, time.Now().Add(time.Millisecond))
	}
	c.saving.Wait()
	c.stop()
}
