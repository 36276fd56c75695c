package standin

import (
	"cmp"
	"context"
	"sync"
	"time"
)

// DefaultApp is the package and bundle id of the app, unless Options names another.
const DefaultApp = "com.example.shop"

// Options describe a phone.
type Options struct {
	Screens Screens // nil is SampleApp
	App     string  // "" is DefaultApp
	Latency time.Duration
	// AppMissing leaves the app to be installed.
	AppMissing bool
	// Forgetful makes the app keep no data from one process to the next, for drivers that cannot wipe it.
	Forgetful bool
	// SmallPictures gives screenshots one pixel to a point, which cost a test far less.
	SmallPictures bool

	// The rest are for Android.

	ServerInstalled bool // the UiAutomator2 server is there already
	Unauthorised    bool // nobody has allowed USB debugging
	SDK             int  // 0 is 34
}

// platform is what Android and iOS do differently when something befalls a phone.
type platform interface {
	appCrashed(pid int, message string)
	killServer()
}

// Phone is what both platforms share: the app's process, the windows, and the controls for tests.
type Phone struct {
	App string

	screens       Screens
	forgetful     bool
	smallPictures bool
	platform      platform
	life          context.Context
	end           context.CancelFunc
	ui            sync.Mutex // held while the screens are read or acted on
	pictures      sync.Map   // as PNG, by the boxes that they show

	mu      sync.Mutex
	latency time.Duration
	calls   []Call
	planned []*plannedFault
	unknown []string
	touches []Touch
	onFault func()
	rewrite func(string) string
	state
}

// state is what decides the scene, beside the app's own frame.
type state struct {
	pid, launches     int // pid is 0 when the app is not running
	inFront, wiped    bool
	landscape         bool
	overlay           *overlay
	focus             *View
	keyboardDismissed bool
	allSelected       bool
	toast             string
	toastSeen         time.Time
	toastShowing      bool
	toastKey, toasts  int
	lastAction        time.Time
	restless          bool
	loseEvery, limit  int
	clipboard         string
}

func newPhone(options Options, system platform) *Phone {
	p := &Phone{App: cmp.Or(options.App, DefaultApp), screens: options.Screens, platform: system, latency: options.Latency}
	if p.screens == nil {
		p.screens = SampleApp()
	}
	p.wiped, p.forgetful, p.smallPictures = true, options.Forgetful, options.SmallPictures
	p.life, p.end = context.WithCancel(context.Background())
	return p
}

// watch notices a crash that happens between calls.
func (p *Phone) watch() {
	for ; p.life.Err() == nil; pause(p.life, 10*time.Millisecond) {
		p.noticeCrash()
	}
}

func (p *Phone) noticeCrash() {
	if message := p.screens.Crashed(); message != "" {
		p.CrashApp(message)
	}
}

func (p *Phone) now() state { return read(&p.mu, func() state { return p.state }) }

// Launch starts the app, or brings it to the front, as a tap on its icon would.
func (p *Phone) Launch() error {
	p.ui.Lock()
	defer p.ui.Unlock()
	if now := p.now(); now.pid == 0 {
		if err := p.screens.Start(p.life, now.wiped || p.forgetful); err != nil {
			return err
		}
		locked(&p.mu, func() {
			p.launches++
			p.pid, p.wiped, p.focus = 4200+p.launches, false, nil
		})
	}
	locked(&p.mu, func() { p.inFront, p.lastAction = true, time.Now() })
	return nil
}

// start launches the app, and gives it the link unless that is "".
func (p *Phone) start(link string) error {
	if err := p.Launch(); err != nil || link == "" {
		return err
	}
	return read(&p.ui, func() error { return p.screens.Open(p.life, link) })
}

// stopApp ends the app's process, and gives the id that it had, or 0.
func (p *Phone) stopApp() (pid int) {
	locked(&p.mu, func() { pid, p.pid, p.inFront = p.pid, 0, false })
	return pid
}

// StopApp ends the app, as swiping it away does.
func (p *Phone) StopApp() { p.stopApp() }

func (p *Phone) wipeApp() {
	p.stopApp()
	locked(&p.mu, func() { p.wiped = true })
}

func (p *Phone) goHome() { locked(&p.mu, func() { p.inFront = false }) }

// Launches counts the processes that the app has had.
func (p *Phone) Launches() int { return p.now().launches }

// Running reports whether the app has a process.
func (p *Phone) Running() bool { return p.now().pid != 0 }

// CrashApp ends the app as an uncaught exception does.
func (p *Phone) CrashApp(message string) {
	if pid := p.stopApp(); pid != 0 {
		p.platform.appCrashed(pid, message)
	}
}

// KillServer ends the UiAutomator2 server or WebDriverAgent.
func (p *Phone) KillServer() { p.platform.killServer() }

// Unplug takes the phone away for good. Its records can still be read.
func (p *Phone) Unplug() { p.end() }

// Rotate turns the screen. The app's views are stretched to fit.
func (p *Phone) Rotate(landscape bool) { locked(&p.mu, func() { p.landscape = landscape }) }

// Landscape reports whether the screen is turned.
func (p *Phone) Landscape() bool { return p.now().landscape }

// SetRestless makes the app animate without end, so that every wait for it to be idle runs out.
func (p *Phone) SetRestless(restless bool) { locked(&p.mu, func() { p.restless = restless }) }

// RewriteTrees has every tree changed before it is sent, for what no View can say.
func (p *Phone) RewriteTrees(rewrite func(source string) string) {
	locked(&p.mu, func() { p.rewrite = rewrite })
}

func (p *Phone) rewritten(source string) string {
	if rewrite := read(&p.mu, func() func(string) string { return p.rewrite }); rewrite != nil {
		return rewrite(source)
	}
	return source
}

// LoseKeys makes fields lose every nth character of those that one call sends. 0 mends them.
func (p *Phone) LoseKeys(n int) { locked(&p.mu, func() { p.loseEvery = n }) }

// LimitFields makes fields keep only their first n characters, without saying so. 0 mends them.
func (p *Phone) LimitFields(n int) { locked(&p.mu, func() { p.limit = n }) }

// ShowSystemDialog puts a dialog of the system's, such as a request for a permission,
// over the app. A tap on any of its buttons closes it.
func (p *Phone) ShowSystemDialog(message string, buttons ...string) {
	locked(&p.mu, func() { p.overlay = &overlay{message: message, buttons: buttons} })
}

// awaitIdle waits until nothing has happened for the quiet time, or the limit has passed.
func (p *Phone) awaitIdle(quiet, limit time.Duration) {
	if now := p.now(); !now.restless {
		limit = min(limit, time.Until(now.lastAction.Add(quiet)))
	}
	pause(p.life, limit)
}
