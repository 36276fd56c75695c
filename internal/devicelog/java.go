package devicelog

import "strings"

const uncaught = "Uncaught exception"

var (
	fatalException = pattern(`^(?:\*\*\* )?FATAL EXCEPTION( IN SYSTEM PROCESS)?: *(\S*)|^Uncaught handler: thread (\S+)`)
	javaProcess    = pattern(`^Process: ([^\s,]+), PID: (\d+)`)
	javaException  = pattern(`^(?:[a-zA-Z_$][\w$]*\.)+[\w$]+(?::|$)`)
	dropboxEntry   = pattern(`^(?:data_app|system_app|system_server)_crash \(`)
	lifecycleFault = pattern(`^java\.lang\.RuntimeException: Unable to (?:start|resume|pause|stop|destroy|instantiate|create) \w+ (?:ComponentInfo\{|\{)?(?:([\w.]+)/)?`)
	monkeyFault    = pattern(`^// ?(CRASH|NOT RESPONDING): (\S+) \(pid (\d+)\)`)
)

// beginJava opens the report of an uncaught exception. A paste often lacks its first line.
func beginJava(text string, open *report) *report {
	if m := fatalException().FindStringSubmatch(text); m != nil {
		r := javaReport(fromRuntime)
		r.thread = own(m[2]+m[3], maxName)
		if m[1] != "" {
			r.name("system_server", 0)
		}
		r.keep(text)
		return r
	}
	if exception, ok := strings.CutPrefix(text, "Fatal Exception: "); ok { // Crashlytics
		r := javaReport(fromRuntime)
		r.next(exception)
		return r
	}
	if dropboxEntry().MatchString(text) {
		return dropboxReport()
	}
	if javaProcess().MatchString(text) && (open == nil || open.source != fromRuntime || open.ready) {
		r := javaReport(fromRuntime)
		r.next(text)
		return r
	}
	return nil
}

// beginBareStack opens a stack pasted with no heading at all. Such a stack may have been
// caught, unless it is one that the framework throws where no app can catch it.
func beginBareStack(text string) *report {
	m := lifecycleFault().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	r := javaReport(fromRuntime)
	r.name(m[1], 0)
	r.next(text)
	return r
}

func javaReport(source string) *report {
	r := &report{Crash: Crash{Kind: Fatal, Message: uncaught}, source: source}
	r.next = r.readJava
	return r
}

func (r *report) readJava(text string) bool {
	if hasAnyPrefix(text, "Error reporting crash", "------") {
		return false
	}
	r.keep(text)
	if r.ready {
		return true
	}
	if m := javaProcess().FindStringSubmatch(text); m != nil {
		r.name(m[1], number(m[2]))
	} else if name, ok := strings.CutPrefix(text, "Process: "); ok {
		r.name(name, 0)
	} else if pid, ok := strings.CutPrefix(text, "PID: "); ok {
		r.PID = number(pid)
	} else {
		r.readException(text)
	}
	return true
}

// readException looks for the message among the lines above the first frame.
func (r *report) readException(text string) {
	switch {
	case strings.HasPrefix(text, "at "):
		r.say(r.Message)
	case javaException().MatchString(text):
		r.say(text)
	case r.Message == uncaught && text != "" && r.source == fromRuntime:
		r.Message = own(text, maxMessage) // an exception may print itself in any way
	}
}

// dropboxReport reads an entry of `dumpsys dropbox --print`.
func dropboxReport() *report {
	r := javaReport(fromDropbox)
	r.void = true // a mere listing of entries names no process
	r.next = func(text string) bool {
		more := !strings.HasPrefix(text, "=====") && r.readJava(text)
		r.void = r.Process == ""
		return more
	}
	return r
}

// beginMonkey opens what the monkey tool prints about a crash or a hang.
func beginMonkey(text string) *report {
	m := monkeyFault().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	r := javaReport(fromMonkey)
	r.name(m[2], number(m[3]))
	if m[1] != "CRASH" {
		r.Kind, r.Message, r.next = ANR, notResponding, nil
		return r
	}
	r.next = func(text string) bool {
		text, ok := strings.CutPrefix(text, "//")
		if !ok {
			return false
		}
		text = strings.TrimSpace(text)
		if text == "Short Msg: Native crash" {
			r.Kind = Native
		} else if message, ok := strings.CutPrefix(text, "Long Msg: "); ok {
			r.say(message)
		}
		r.keep(text)
		return true
	}
	return r
}
