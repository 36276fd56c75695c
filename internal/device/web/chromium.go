package web

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/artemis/artemis/internal/devtools"
)

// BrowserVariable names the environment variable that says which browser to use.
const BrowserVariable = "ARTEMIS_BROWSER"

// FindBrowser gives the path of Chromium: the one named, or else the first on PATH or in the usual places.
func FindBrowser(named string) (string, error) {
	if named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("%s names %q, which cannot be run: %w", BrowserVariable, named, errors.Unwrap(err))
		}
		return path, nil
	}
	candidates := []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
		"/snap/bin/chromium", "/opt/google/chrome/chrome",
	}
	for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
		if dir := os.Getenv(variable); dir != "" {
			candidates = append(candidates,
				filepath.Join(dir, `Google\Chrome\Application\chrome.exe`), filepath.Join(dir, `Microsoft\Edge\Application\msedge.exe`))
		}
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("no Chromium or Chrome was found: install one (apt-get install chromium, or brew install --cask chromium), or set %s to its path", BrowserVariable)
}

// Site isolation is off so that every frame can be read through its page's own session.
var browserFlags = []string{
	"--headless", "--no-first-run", "--no-default-browser-check",
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--disable-breakpad",
	"--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-default-apps",
	"--disable-domain-reliability", "--disable-client-side-phishing-detection", "--disable-field-trial-config",
	"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
	"--disable-ipc-flooding-protection", "--disable-hang-monitor", "--disable-popup-blocking", "--disable-prompt-on-repost",
	"--disable-back-forward-cache", "--disable-smooth-scrolling", "--disable-site-isolation-trials", "--disable-gpu",
	"--disable-search-engine-choice-screen", "--metrics-recording-only", "--password-store=basic", "--use-mock-keychain",
	"--hide-scrollbars", "--mute-audio", "--force-color-profile=srgb", "--deny-permission-prompts",
	"--allow-pre-commit-input", // or a touch that comes before a new page's first frame is dropped
	"--enable-features=CDPScreenshotNewSurface,NetworkServiceInProcess2",
	"--disable-features=" + strings.Join([]string{
		"IsolateSandboxedIframes", "Translate", "OptimizationHints", "MediaRouter", "DialMediaRouteProvider", "HttpsUpgrades",
		"AutofillServerCommunication", "PaintHolding", "SpareRendererForSitePerProcess", "NetworkTimeServiceQuerying",
		"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", // each would start a renderer of its own
		"RenderDocument",               // builds the view anew for each page, which is slow and loses a picture under way
		"DeferRendererTasksAfterInput", // holds back what a touch starts until the next frame
		"TouchpadOverscrollHistoryNavigation", "OverscrollHistoryNavigation",
	}, ","),
}

// chromium is a browser process of ours. It talks over pipes, so it opens no port, and
// it ends by itself if this process is killed.
type chromium struct {
	conn    *devtools.Conn
	cmd     *exec.Cmd
	profile *profile
}

func startChromium(path string) (_ *chromium, err error) {
	c := &chromium{}
	if c.profile, err = newProfile(); err != nil {
		return nil, fmt.Errorf("the browser has no folder to work in: %w", err)
	}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("the browser %s did not start: %w", path, err), c.profile.remove())
		}
	}()
	commandsIn, commandsOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer commandsIn.Close()
	repliesIn, repliesOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer repliesOut.Close()

	c.cmd = exec.Command(path, append([]string{"--user-data-dir=" + c.profile.dir, "--remote-debugging-pipe", "--no-startup-window"}, browserFlags...)...)
	if os.Geteuid() == 0 {
		c.cmd.Args = append(c.cmd.Args, "--no-sandbox") // Chromium refuses to start as root without it
	}
	c.cmd.Stderr = c.profile.log
	passPipes(c.cmd, commandsIn, repliesOut)
	c.conn = devtools.Connect(chromedp.NewPipeConn(repliesIn, commandsOut))
	if err := c.cmd.Start(); err != nil {
		return nil, errors.Join(err, c.conn.Close())
	}
	return c, nil
}

// explain adds the browser's last words to the error of its going.
func (c *chromium) explain(err error) error {
	if !errors.Is(err, devtools.ErrGone) {
		return err
	}
	log, _ := os.ReadFile(c.profile.log.Name())
	lines := strings.Split(strings.TrimSpace(string(log)), "\n")
	if last := lines[len(lines)-1]; last != "" {
		return fmt.Errorf("%w; it last said: %s", err, last)
	}
	return err
}

func (c *chromium) stop() error {
	killTree(c.cmd)
	_ = c.cmd.Wait() // it was killed, so it reports a failure
	return errors.Join(c.conn.Close(), c.profile.remove())
}
