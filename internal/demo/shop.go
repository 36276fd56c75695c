// Package demo is a small shop, in English and Chinese, that ships inside the binary so
// that flows have something to run on. It has a redesign to heal across and planted bugs
// to catch, and it keeps its own record of what was done to it.
package demo

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

// The demo account.
const (
	Username = "qa01"
	Password = "open-sesame-01"
)

// Build is a version of the shop.
type Build string

// The builds.
const (
	Good     Build = "good"
	Redesign Build = "redesign" // behaves as Good, with other ids, labels, markup and theme
	Buggy    Build = "buggy"    // Good with every planted bug
)

// Language is a language that the shop speaks.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh"
)

func (l Language) known() bool { return l == English || l == Chinese }

// Popup is an interruption. Each shows on one screen until the shopper has answered it.
type Popup string

// The popups, with the screen on which each shows.
const (
	Consent    Popup = "consent"    // sign-in
	Promotion  Popup = "promotion"  // home
	Update     Popup = "update"     // settings
	Rating     Popup = "rating"     // account
	Permission Popup = "permission" // checkout
)

// Popups lists every popup.
func Popups() []Popup { return []Popup{Consent, Promotion, Update, Rating, Permission} }

// Options choose the shop to serve. The zero value is the good build, in English, with no delay.
type Options struct {
	Build    Build
	Bugs     []Bug         // planted on top of the build
	Language Language      // of a new shopper; "?lang=zh" in the address overrides it
	Delay    time.Duration // before each answer that a screen waits for
	Popups   []Popup
	Port     int // for Serve; 0 is any that is free
}

func (o Options) withDefaults() Options {
	o.Build, o.Language = cmp.Or(o.Build, Good), cmp.Or(o.Language, English)
	if o.Build == Buggy {
		o.Bugs = slices.Concat(o.Bugs, bugNames())
	}
	return o
}

func (o Options) check() error {
	return cmp.Or(
		among("build", []Build{Good, Redesign, Buggy}, o.Build),
		among("language", []Language{English, Chinese}, o.Language),
		among("bug", bugNames(), o.Bugs...),
		among("popup", Popups(), o.Popups...),
	)
}

func among[T ~string](kind string, known []T, given ...T) error {
	for _, name := range given {
		if !slices.Contains(known, name) {
			return fmt.Errorf("the demo shop has no %s %q: choose from %v", kind, name, known)
		}
	}
	return nil
}

// Shop serves the app at the root of its host. Each browser context is a shopper of its
// own, so flows can run side by side.
type Shop struct {
	options Options
	routes  *http.ServeMux
	// cookie differs from shop to shop, since browsers share cookies between ports.
	cookie string

	mu       sync.Mutex
	shoppers map[string]*Shopper
	arrivals []*Shopper
	record   State
}

// New makes a shop that nobody has visited.
func New(options Options) *Shop {
	s := &Shop{
		options:  options.withDefaults(),
		routes:   http.NewServeMux(),
		cookie:   "shopper-" + rand.Text()[:6],
		shoppers: map[string]*Shopper{},
		record:   State{Screens: map[string]bool{}, Triggered: map[Bug]bool{}},
	}
	s.routePages()
	s.routeAPI()
	return s
}

// ServeHTTP implements http.Handler.
func (s *Shop) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

// Serve starts a shop on a loopback port, and refuses options that name something unknown.
func Serve(options Options) (url string, shop *Shop, stop func(), err error) {
	if err := options.withDefaults().check(); err != nil {
		return "", nil, nil, err
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", options.Port))
	if err != nil {
		return "", nil, nil, fmt.Errorf("start the demo shop: %w", err)
	}
	shop = New(options)
	server := &http.Server{Handler: shop, ReadHeaderTimeout: time.Minute}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) })
	stop = func() {
		_ = server.Close()
		serving.Wait()
	}
	return "http://" + listener.Addr().String(), shop, stop, nil
}
