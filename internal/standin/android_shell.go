package standin

import (
	"bufio"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/standin/shell"
)

// command is one program's run in the phone's shell.
type command struct {
	*Android
	shell.Streams
	ctx  context.Context
	line []string // with the program's name
	args []string // those not yet taken
}

func (a *Android) exec(ctx context.Context, args []string, streams shell.Streams) int {
	c := &command{Android: a, Streams: streams, ctx: ctx, line: args, args: args[1:]}
	programs := map[string]func() int{
		"am": c.am, "pm": c.pm, "cmd": c.cmd, "monkey": c.monkey, "settings": c.settingsTool, "svc": c.svc, "wm": c.wm, "appops": c.appOps,
		"input": c.input, "uiautomator": c.uiautomator, "screencap": c.screencap, "logcat": c.logcat, "log": c.logTool,
		"dumpsys": c.dumpsys, "getprop": c.getprop, "pidof": c.pidof, "ps": c.ps, "date": c.date,
		"cat": c.cat, "rm": c.rm, "ls": c.ls, "sha256sum": c.sha256sum, "grep": c.grep, "head": c.lines, "tail": c.lines, "sleep": c.sleep,
		"echo":  func() int { return c.say("%s", strings.Join(c.args, " ")) },
		"id":    func() int { return c.say("uid=2000(shell) gid=2000(shell) context=u:r:shell:s0") },
		"true":  func() int { return 0 },
		":":     func() int { return 0 },
		"false": func() int { return 1 },
	}
	if program := programs[strings.TrimPrefix(args[0], "/system/bin/")]; program != nil {
		return program()
	}
	c.noteUnknown(strings.Join(args, " "))
	return c.fail(127, "/system/bin/sh: %s: inaccessible or not found", args[0])
}

// next takes an argument, or "" when none is left.
func (c *command) next() (arg string) {
	if len(c.args) > 0 {
		arg, c.args = c.args[0], c.args[1:]
	}
	return arg
}

// options takes the leading options. Those named as plain have no value, and those as valued have one.
// It gives the first that is neither.
func (c *command) options(plain, valued string) (found map[string]string, bad string) {
	found = map[string]string{}
	for len(c.args) > 0 && len(c.args[0]) > 1 && c.args[0][0] == '-' {
		switch option := c.next(); {
		case option == "--":
			return found, ""
		case slices.Contains(strings.Fields(plain), option):
			found[option] = option
		case slices.Contains(strings.Fields(valued), option):
			found[option] = c.next()
		default:
			return found, option
		}
	}
	return found, ""
}

func (c *command) say(format string, args ...any) int {
	fmt.Fprintf(c.Out, format+"\n", args...)
	return 0
}

func (c *command) fail(code int, format string, args ...any) int {
	fmt.Fprintf(c.Err, format+"\n", args...)
	return code
}

// throw fails as a system service does when its command throws.
func (c *command) throw(verb, format string, args ...any) int {
	return c.fail(255, "\nException occurred while executing '%s':\njava.lang.%s\n\tat com.android.modules.utils.BasicShellCommandHandler.exec(BasicShellCommandHandler.java:97)", verb, fmt.Sprintf(format, args...))
}

// unknownUse records a use of a program that the stand-in does not know.
func (c *command) unknownUse() int {
	c.noteUnknown(strings.Join(c.line, " "))
	return c.fail(255, "Unknown command: %s", strings.Join(c.line[1:], " "))
}

// eachFile calls use with the content of each file named, or of the input when none is.
func (c *command) eachFile(use func(name string, data []byte)) (code int) {
	if len(c.args) == 0 {
		data, _ := io.ReadAll(c.In)
		use("-", data)
	}
	for _, name := range c.args {
		if data, err := c.Files.ReadFile(name); err != nil {
			code = c.fail(1, "%s: %s: %v", c.line[0], name, err)
		} else {
			use(name, data)
		}
	}
	return code
}

func (c *command) cat() int {
	return c.eachFile(func(_ string, data []byte) { _, _ = c.Out.Write(data) })
}

func (c *command) sha256sum() int {
	return c.eachFile(func(name string, data []byte) { c.say("%x  %s", sha256.Sum256(data), name) })
}

func (c *command) rm() (code int) {
	force, bad := c.options("-f -rf", "")
	if bad != "" {
		return c.unknownUse()
	}
	for _, name := range c.args {
		if err := c.Files.Remove(name); err != nil && (len(force) == 0 || err.Error() != shell.ErrMissing.Error()) {
			code = c.fail(1, "rm: %s: %v", name, err)
		}
	}
	return code
}

func (c *command) ls() (code int) {
	if _, bad := c.options("-1", ""); bad != "" {
		return c.unknownUse()
	}
	for _, name := range c.args {
		entries, err := c.Files.ReadDir(name)
		for _, entry := range entries {
			c.say("%s", entry.Name())
		}
		if _, missing := c.Files.ReadFile(name); missing == nil {
			c.say("%s", name)
		} else if err != nil {
			code = c.fail(1, "ls: %s: %v", name, missing)
		}
	}
	return code
}

func (c *command) grep() int {
	options, bad := c.options("-E -F -i -v -q", "-m -e")
	pattern := options["-e"]
	if pattern == "" {
		pattern = c.next()
	}
	if options["-F"] != "" {
		pattern = regexp.QuoteMeta(pattern)
	} else if options["-E"] == "" {
		pattern = strings.NewReplacer(`\|`, "|", "|", `\|`, "(", `\(`, ")", `\)`, "+", `\+`, "?", `\?`).Replace(pattern)
	}
	expression, err := regexp.Compile(when(options["-i"] != "", "(?i)") + pattern)
	if bad != "" || err != nil {
		return c.unknownUse()
	}
	most, _ := strconv.Atoi(options["-m"])
	found := 0
	code := c.eachFile(func(_ string, data []byte) {
		for line := range strings.Lines(string(data)) {
			line = strings.TrimSuffix(line, "\n")
			if expression.MatchString(line) == (options["-v"] == "") && (most == 0 || found < most) {
				if found++; options["-q"] == "" {
					c.say("%s", line)
				}
			}
		}
	})
	return max(2*code, when(found == 0, 1))
}

// lines is head and tail.
func (c *command) lines() int {
	count, err := strconv.Atoi(strings.TrimLeft(strings.Join(c.args, ""), "-n"))
	if err != nil {
		return c.unknownUse()
	}
	var lines []string
	for scanner := bufio.NewScanner(c.In); scanner.Scan(); {
		if lines = append(lines, scanner.Text()); path.Base(c.line[0]) == "head" && len(lines) == count {
			break
		}
	}
	for _, line := range lines[max(0, len(lines)-count):] {
		c.say("%s", line)
	}
	return 0
}

func (c *command) sleep() int {
	seconds, err := strconv.ParseFloat(c.next(), 64)
	if err != nil {
		return c.fail(1, "sleep: Needs 1 argument")
	}
	pause(c.ctx, time.Duration(seconds*float64(time.Second)))
	return 0
}

func (c *command) date() int {
	now := phoneTime()
	if options, bad := c.options("-u", ""); bad != "" {
		return c.unknownUse()
	} else if options["-u"] != "" {
		now = now.UTC()
	}
	if len(c.args) > 1 {
		return c.fail(1, "date: Max 1 argument (see \"date --help\")")
	}
	if len(c.args) == 0 {
		return c.say("%s", now.Format(time.UnixDate))
	}
	format, ok := strings.CutPrefix(c.next(), "+")
	if !ok {
		return c.fail(1, "date: cannot set date: Operation not permitted")
	}
	pairs := []string{"%s", strconv.FormatInt(now.Unix(), 10), "%N", fmt.Sprintf("%09d", now.Nanosecond())}
	for _, code := range [][2]string{{"Y", "2006"}, {"m", "01"}, {"d", "02"}, {"H", "15"}, {"M", "04"}, {"S", "05"}, {"T", "15:04:05"}, {"F", "2006-01-02"}, {"z", "-0700"}, {"Z", "MST"}} {
		pairs = append(pairs, "%"+code[0], now.Format(code[1]))
	}
	return c.say("%s", strings.NewReplacer(pairs...).Replace(format))
}
