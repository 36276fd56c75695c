package standin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/screen"
)

func (c *command) input() int {
	verb := c.next()
	if verb == "touchscreen" || verb == "keyboard" {
		verb = c.next()
	}
	var err error
	switch verb {
	case "text":
		if len(c.args) == 0 {
			return c.throw(verb, `IllegalArgumentException: Argument expected after "text"`)
		}
		text := strings.ReplaceAll(c.next(), "%s", " ")
		if strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' && r != '\t' }) {
			return c.throw(verb, "NullPointerException: Attempt to get length of null array")
		}
		err = c.keysToAnyone(text)
	case "keyevent":
		c.options("--longpress", "")
		for _, name := range c.args {
			err = cmp.Or(err, c.keyEvent(keycode(name), false))
		}
	case "keycombination":
		if c.sdk < 31 {
			return c.fail(255, "Unknown command: keycombination")
		} else if len(c.args) != 2 {
			return c.unknownUse()
		}
		err = c.keyEvent(keycode(c.args[1]), keycode(c.args[0]) == keycode("CTRL_LEFT"))
	case "tap", "swipe", "draganddrop", "motionevent":
		return c.inputTouch(verb)
	default:
		return c.unknownUse()
	}
	return c.outcome(err)
}

func (c *command) outcome(err error) int {
	if err != nil {
		return c.fail(1, "Error: %v", err)
	}
	return 0
}

func (c *command) inputTouch(verb string) int {
	var phase string
	if verb == "motionevent" {
		phase = strings.ToUpper(c.next())
	}
	var numbers []int
	for _, arg := range c.args {
		number, err := strconv.ParseFloat(arg, 64)
		if err != nil || len(numbers) == 4 && strings.Contains(arg, ".") {
			return c.throw(verb, "NumberFormatException: For input string: %q", arg)
		}
		numbers = append(numbers, int(number))
	}
	if len(numbers) < 2 || len(numbers) < 4 && verb != "tap" && phase == "" {
		return c.throw(verb, "IllegalArgumentException: Argument expected after %q", c.line[len(c.line)-1])
	}
	s := tapAt(screen.Point{X: numbers[0], Y: numbers[1]})
	switch verb {
	case "motionevent":
		return c.motionEvent(phase, s.from)
	case "swipe", "draganddrop":
		s.to, s.length = screen.Point{X: numbers[2], Y: numbers[3]}, time.Duration(append(numbers, 300)[4])*time.Millisecond
	}
	return c.outcome(c.finger(s))
}

// contact is a finger that "input motionevent" has put down.
type contact struct {
	stroke
	began, moved time.Time
}

func (c *command) motionEvent(phase string, at screen.Point) int {
	if !slices.Contains([]string{"DOWN", "MOVE", "UP", "CANCEL"}, phase) {
		return c.throw("motionevent", "IllegalArgumentException: Unknown action: %s", phase)
	}
	var lifted []stroke
	locked(&c.mu, func() {
		now := time.Now()
		if phase == "DOWN" {
			c.contact = &contact{tapAt(at), now, now}
		}
		if c.contact == nil {
			return
		}
		if at != c.contact.to {
			c.contact.to, c.contact.moved = at, now
		}
		if phase == "UP" {
			lifted = []stroke{{c.contact.from, at, now.Sub(c.contact.began), now.Sub(c.contact.moved)}}
		}
		c.contact = when(phase == "DOWN" || phase == "MOVE", c.contact)
	})
	return c.outcome(c.finger(lifted...))
}

func (c *command) uiautomator() int {
	if c.next() != "dump" {
		return c.unknownUse()
	}
	c.options("--compressed --verbose", "")
	if c.ServerRunning() || read(&c.mu, func() bool { return c.otherAgent }) {
		c.log.add("crash", 7010, "E", "AndroidRuntime", "FATAL EXCEPTION: main\nPID: 7010\n"+alreadyRegistered)
		return c.fail(137, "Killed")
	}
	if c.now().restless {
		return c.fail(0, "ERROR: could not get idle state.")
	}
	// The real one waits for a second of quiet; a fifth of it keeps tests short.
	c.awaitIdle(200*time.Millisecond, 10*time.Second)
	s, err := c.look()
	if err != nil {
		return c.fail(0, "ERROR: null root node returned by UiTestAutomationBridge.")
	}
	name, source := cmp.Or(c.next(), "/sdcard/window_dump.xml"), []byte(c.rewritten(c.dumpSource(s)))
	if name == "/dev/tty" || name == "/dev/stdout" {
		_, _ = c.Out.Write(source)
	} else {
		_ = c.Files.WriteFile(name, source) // it claims success either way
	}
	return c.say("UI hierchary dumped to: %s", name)
}

const alreadyRegistered = "java.lang.IllegalStateException: UiAutomationService android.accessibilityservice.IAccessibilityServiceClient$Stub$Proxy@5c1e7a2already registered!"

func (c *command) screencap() int {
	options, bad := c.options("-p", "")
	name := c.next()
	if bad != "" || options["-p"] == "" && !strings.HasSuffix(name, ".png") {
		return c.unknownUse()
	}
	picture, err := c.picture()
	switch {
	case err != nil:
		return c.fail(1, "Failed to take screenshot. Status: -1")
	case name == "":
		_, _ = c.Out.Write(picture)
	default:
		if err := c.Files.WriteFile(name, picture); err != nil {
			return c.fail(1, "Error opening file: %s (%v)", name, err)
		}
	}
	return 0
}
