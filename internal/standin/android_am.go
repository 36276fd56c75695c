package standin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

func (c *command) am() int {
	switch c.next() {
	case "start", "start-activity":
		return c.startActivity()
	case "broadcast":
		return c.broadcast()
	case "instrument":
		return c.instrument()
	case "get-current-user":
		return c.say("0")
	case "force-stop":
		if c.options("", "--user"); len(c.args) == 0 {
			return c.throw("force-stop", `IllegalArgumentException: Argument expected after "force-stop"`)
		}
		c.forceStop(c.next())
		return 0
	}
	return c.unknownUse()
}

func (c *command) startActivity() int {
	if bad := c.takeExtras(); bad != "" {
		return c.throw("start", "NumberFormatException: For input string: %q", bad)
	}
	options, bad := c.options("-W -S --activity-clear-task --activity-clear-top --activity-single-top", "-n -a -c -d -f -p --user")
	if bad != "" {
		return c.throw("start", "IllegalArgumentException: Unknown option: %s", bad)
	}
	link, component, name := options["-d"], options["-n"], options["-p"]
	switch last := c.next(); {
	case strings.Contains(last, ":"):
		link = last
	case strings.Contains(last, "/"):
		component = last
	case last != "":
		name = last
	}
	intent := "Intent { " + when(options["-a"] != "", "act="+options["-a"]+" ") + when(link != "", "dat="+link+" ") + when(component != "", "cmp="+component+" ") + "}"
	c.say("Starting: %s", intent)
	if options["-W"] != "" {
		c.Err = c.Out
	}
	ours := c.App + "/" + mainActivity
	if component != "" && (component != ours && component != c.App+"/"+c.App+mainActivity || !c.has(c.App)) {
		return c.fail(when(c.sdk > 31, 1), "Error type 3\nError: Activity class {%s} does not exist.", component)
	}
	// A launcher activity lacks the default category, so a package's name alone does not reach it.
	if component == "" && (!handlesLink(link) || name != "" && name != c.App || !c.has(c.App)) {
		return c.fail(when(c.sdk > 31, 1), "Error: Activity not started, unable to resolve %s", intent)
	}
	if options["-S"] != "" {
		c.forceStop(c.App)
	}
	if c.Running() {
		c.fail(0, "Warning: Activity not started, its current task has been brought to the front")
	}
	if err := c.start(link); err != nil || options["-W"] == "" {
		return c.outcome(err)
	}
	return c.say("Status: ok\nLaunchState: COLD\nActivity: %s\nTotalTime: 412\nWaitTime: 418\nComplete", ours)
}

// handlesLink reports whether the app takes a link. It takes any scheme but "unhandled".
func handlesLink(link string) bool {
	return strings.Contains(link, ":") && !strings.HasPrefix(link, "unhandled:")
}

func (c *command) monkey() int {
	options, bad := c.options("-v", "-p -c --pct-syskeys")
	if bad != "" || c.next() != "1" {
		return c.unknownUse()
	}
	if options["-p"] != c.App || !c.has(c.App) {
		return 252 + c.say("** No activities found to run, monkey aborted.")
	}
	return cmp.Or(c.outcome(c.Launch()), c.say("Events injected: 1"))
}

func (c *command) instrument() int {
	var wait bool
	for len(c.args) > 1 {
		switch c.next() {
		case "-w":
			wait = true
		case "-e":
			c.args = c.args[min(2, len(c.args)):]
		case "-r", "--no-window-animation", "--no-hidden-api-checks":
		default:
			return c.unknownUse()
		}
	}
	if runner := c.next(); runner != serverRunner || !c.has(testPackage) || !c.has(serverPackage) {
		c.say("INSTRUMENTATION_STATUS: Error=Unable to find instrumentation info for: ComponentInfo{%s}\nINSTRUMENTATION_STATUS_CODE: -1", runner)
		return c.fail(1, "android.util.AndroidException: INSTRUMENTATION_FAILED: %s", runner)
	}
	if !wait { // it would have no UiAutomation
		return c.unknownUse()
	}
	if read(&c.mu, func() bool { return c.otherAgent }) {
		return c.say("\nThere was 1 failure:\n1) startServer(%s.AppiumUiAutomator2Server)\n%s\n\nFAILURES!!!\nTests run: 1,  Failures: 1", testPackage, alreadyRegistered)
	}
	c.killServer()
	pause(c.life, 30*time.Millisecond) // it is not there at once
	server := newAutomator(c.Android)
	locked(&c.mu, func() { c.server = server })
	fmt.Fprintf(c.Out, "\n%s.AppiumUiAutomator2Server:", testPackage)
	select {
	case <-c.ctx.Done(): // the server lives on, and goes on listening
		return 0
	case <-server.life.Done():
	}
	if errors.Is(context.Cause(server.life), io.EOF) {
		return c.say(".\n\nTime: 1.5\n\nOK (1 test)\n")
	}
	return c.say("INSTRUMENTATION_RESULT: shortMsg=Process crashed.\nINSTRUMENTATION_CODE: 0")
}
