package android

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

const (
	serverSocket    = "tcp:6790"
	serverStartTime = 30 * time.Second
	probeTime       = 2 * time.Second
	hiddenAPIsAPI   = 28 // from which the server must be let at Android's hidden classes
)

var errOtherClient = &problem{"Another automation client holds the device, and Android allows one at a time",
	"End the Appium, Maestro or uiautomator2 session. If none is running, run `adb shell am force-stop " + serverPackage + "` or restart the device"}

// server is the agent that speaks to Appium's UiAutomator2 server.
type server struct {
	shell   shell
	journal *journal
	session *w3c.Client
	reader  remote.AndroidReader

	hangUp context.CancelFunc
	ended  chan struct{} // closed when the instrumentation that hosts the server has ended
	ending error         // why, once it has
}

func startServer(ctx context.Context, sh shell, api int, changes *journal) (*server, error) {
	// A kept-alive stream through adb stalls on large answers; a fresh one does not.
	client, err := w3c.New(w3c.Options{Name: "the UiAutomator2 server", Fresh: true,
		Dial: func(ctx context.Context) (net.Conn, error) { return sh.Dial(ctx, serverSocket) }})
	if err != nil {
		return nil, err
	}
	// Whatever an earlier run of ours left has been stopped by now.
	if listening, err := serverListens(ctx, sh); err != nil {
		return nil, err
	} else if listening {
		return nil, errOtherClient
	}
	for _, apk := range serverAPKs {
		if err := changes.note(apk.app, "am", "force-stop", apk.app); err != nil {
			return nil, err
		}
	}
	s := &server{shell: sh, journal: changes, ended: make(chan struct{})}
	var life context.Context
	life, s.hangUp = context.WithCancel(context.Background())
	s.instrument(life, api)
	if err := s.connect(ctx, client); err != nil {
		s.hangUp()
		return nil, err
	}
	s.reader = remote.AndroidReader{Session: s.session, DepthLimit: remote.AndroidDepth}
	return s, nil
}

func serverListens(ctx context.Context, sh shell) (bool, error) {
	return retry(ctx, func() (bool, error) {
		conn, err := sh.Dial(ctx, serverSocket)
		if errors.Is(err, adb.ErrClosed) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		return true, conn.Close()
	})
}

// instrument starts the server, which lives as long as the command does.
func (s *server) instrument(ctx context.Context, api int) {
	command := []string{"am", "instrument", "-w", "-e", "disableAnalytics", "true"}
	if api >= hiddenAPIsAPI {
		command = append(command, "--no-hidden-api-checks")
	}
	go func() {
		defer close(s.ended)
		result, err := s.shell.Shell(ctx, append(command, runner)...)
		switch {
		case strings.Contains(result.Text(), "already registered"):
			s.ending = errOtherClient
		case err != nil:
			s.ending = fmt.Errorf("the UiAutomator2 server was cut off: %w", err)
		default:
			s.ending = &problem{"The UiAutomator2 server stopped: " + reason(result.Text()),
				"Close other automation tools and exempt it from battery saving, or set " + serverVariable + "=off to do without it"}
		}
	}()
}

// explain prefers the reason why the server ended to a call that then failed.
func (s *server) explain(err error) error {
	select {
	case <-s.ended:
		if err != nil {
			return s.ending
		}
	default:
	}
	if w3c.Mentions(err, "already registered") || w3c.HasCode(err, w3c.InvalidSession) {
		return errOtherClient
	}
	return err
}

func (s *server) connect(ctx context.Context, client *w3c.Client) error {
	ready, err := remote.Poll(ctx, serverStartTime, func() (bool, error) {
		select {
		case <-s.ended:
			return false, s.ending
		default:
		}
		if listening, err := serverListens(ctx, s.shell); !listening {
			return false, err
		}
		probe, cancel := context.WithTimeout(ctx, probeTime)
		defer cancel()
		return client.Get(probe, "/status", nil) == nil, nil
	})
	if err != nil {
		return err
	} else if !ready {
		return &problem{"The UiAutomator2 server did not start in " + serverStartTime.String(), "Restart the device, or set " + serverVariable + "=off to do without it"}
	}
	ctx, cancel := context.WithTimeout(ctx, serverStartTime)
	defer cancel()
	if s.session, err = client.NewSession(ctx, nil, nil); err != nil {
		return s.explain(err)
	}
	return s.explain(s.configure(ctx))
}

// configure reads the settings back, since the server skips one that it cannot apply without a word.
func (s *server) configure(ctx context.Context) error {
	wanted := remote.AndroidSettings()
	if err := remote.Set(ctx, s.session, wanted); err != nil {
		return err
	}
	var applied map[string]any
	if err := s.session.Get(ctx, "/appium/settings", &applied); err != nil {
		return err
	}
	for _, name := range []string{"waitForIdleTimeout", "enableMultiWindows", "snapshotMaxDepth"} {
		if fmt.Sprint(applied[name]) != fmt.Sprint(wanted[name]) {
			return fmt.Errorf("the UiAutomator2 server did not take its setting %s; run `adb uninstall %s` and try again", name, serverPackage)
		}
	}
	return nil
}

func (s *server) follow(ctx context.Context, app string) {
	s.reader.Queue = func(ctx context.Context) ([]remote.Toast, error) { return s.shell.queuedToasts(ctx, app) }
	_, _ = s.tree(ctx) // only to learn which toast is older than the launch
	s.beforeAction(ctx)
}

func (s *server) beforeAction(ctx context.Context) { s.reader.BeforeAction(ctx) }

func (s *server) tree(ctx context.Context) (*screen.Tree, error) {
	tree, err := s.reader.Tree(ctx)
	return tree, s.explain(err)
}

func (s *server) touch(ctx context.Context, gesture device.Gesture) error {
	return s.explain(s.session.Touch(ctx, gesture))
}

func (s *server) press(ctx context.Context, keycode int) error {
	return s.explain(s.session.Act(ctx, "/appium/device/press_keycode", map[string]int{"keycode": keycode}, nil))
}

// stop ends the server, which listens on every interface of the device with no authentication.
func (s *server) stop(ctx context.Context) error {
	defer s.hangUp()
	polite, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	_ = s.session.Delete(polite, "") // lets it release the device in good order; it is stopped either way
	if err := s.journal.undo(ctx, serverPackage); err != nil {
		return err
	}
	return s.journal.undo(ctx, runnerPackage)
}
