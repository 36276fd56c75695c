package devicelog

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func read(t testing.TB, log string) []Crash {
	t.Helper()
	crashes, err := Read(strings.NewReader(log))
	if err != nil {
		t.Fatal(err)
	}
	return crashes
}

func expect(t *testing.T, crashes []Crash, want ...string) {
	t.Helper()
	var got []string
	for _, c := range crashes {
		got = append(got, fmt.Sprintf("%s %s %d %s", c.Kind, c.Process, c.PID, c.Message))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// under puts a header before each line.
func under(header, lines string) string {
	return header + strings.ReplaceAll(lines, "\n", "\n"+header) + "\n"
}

// logged writes lines in threadtime format, at a time given as minutes and seconds.
func logged(at string, pid int, tag, lines string) string {
	return under(fmt.Sprintf("03-09 10:%s.120 %5d %5d E %-8s: ", at, pid, pid, tag), lines)
}

const (
	exception = "java.lang.IllegalStateException: Plan A failed: 购物车, empty"
	javaStack = "FATAL EXCEPTION: main\nProcess: com.a.shop, PID: 412\n" + exception + "\n\tat com.a.shop.Cart.pay(Cart.kt:9)"
	javaCrash = "crash com.a.shop 412 " + exception
	javaEvent = "[412,0,com.a.shop,9876,java.lang.IllegalStateException,Plan A failed: 购物车, empty,Cart.kt,9,0]"

	segv        = "signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x8"
	dying       = "Fatal " + segv + " in tid 520 (Render), pid 500 (ample.storybook)"
	stars       = "*** *** *** *** *** ***\n"
	victimLine  = "pid: 500, tid: 520, name: Render  >>> com.example.storybook <<<\n"
	tombstone   = stars + victimLine + segv + "\nbacktrace:\n  #00 pc 01f0  /lib/libbook.so"
	nativeCrash = "native com.example.storybook 500 " + segv

	hang      = "ANR in com.a.shop (com.a.shop/.Main)\nPID: 412\nReason: Input dispatching timed out\nLoad: 1 / 1 / 1"
	hangEvent = "[0,412,com.a.shop,9876,Input dispatching timed out]"
	hangCrash = "anr com.a.shop 412 Input dispatching timed out"

	appleHead = "Process:  My Shop [77]\nIdentifier:  com.a.shop\n"
	appleBody = `{"pid":77,"procName":"My Shop","exception":{"type":"EXC_CRASH","signal":"SIGABRT"}`
)

func threadDump(pid int, name, at string) string {
	return fmt.Sprintf("----- pid %d at 2025-03-09 10:%s -----\nCmd line: %s\n\"main\" prio=5 tid=1 Blocked\n  at a.B.c(B.java:1)\n----- end %[1]d -----\n", pid, at, name)
}

func TestEveryLogcatFormat(t *testing.T) {
	first, rest, _ := strings.Cut(javaStack, "\n")
	logs := map[string]string{
		"long":            "[ 03-09 10:00:00.120   412:  412 E/AndroidRuntime ]\n" + javaStack + "\n\n[ 03-09 10:00:00.130  9: 9 I/Other ]\nFATAL EXCEPTION: no\n",
		"long, old":       "[ 03-09 10:00:00.120   412:0x19c E/AndroidRuntime ]\n" + javaStack,
		"long, uid":       "[ 1741514400.120 10123:  412:  412 E/AndroidRuntime ]\n" + javaStack,
		"process":         strings.ReplaceAll(under("E(  412) ", javaStack), "\n", "  (AndroidRuntime)\n"),
		"Studio, wrapped": "2025-03-09 10:00:00.120 412-412/com.a.shop E/AndroidRuntime: " + first + "\n" + under("    ", rest),
		"Studio 2022":     "2025-03-09 10:00:00.120  412-412  AndroidRuntime   pid-412     E  " + first + " (Ask Gemini)\n" + under(strings.Repeat(" ", 99), rest),
		"no first line":   rest,
		"Studio export":   fmt.Sprintf(`{"metadata":{"filter":""},"logcatMessages":[{"header":{"pid":412,"tag":"AndroidRuntime"},"message":%q}]}`, javaStack),
	}
	for _, header := range []string{
		"", "E/AndroidRuntime: ", "E AndroidRuntime: ", "E/AndroidRuntime(  412): ", "E(  412:  412) ",
		"03-09 10:00:00.120   412   412 E AndroidRuntime: ",
		"03-09 10:00:00.120 E/AndroidRuntime(  412): ",
		"03-09 10:00:00.120: E/AndroidRuntime(412): ",
		"03-09 10:00:00.120 10123   412   412 E AndroidRuntime: ",
		"03-09 10:00:00.120 u0_a123   412   412 E AndroidRuntime: ",
		"2025-03-09 10:00:00.120456 +0800   412   412 E AndroidRuntime: ",
		"   1741514400.120   412   412 E AndroidRuntime: ",
		"\x1b[38;5;196m03-09 10:00:00.120   412   412 E AndroidRuntime: \x1b[0m",
		"03-09 10:00:00.120     412-412/com.a.shop E/AndroidRuntime﹕ ",
		"03-09 10:00:00.120 412-412/? E/AndroidRuntime: ",
		"2025-03-09 10:00:00.120  412-412  AndroidRuntime   com.a.shop   E  ",
		"2025-03-09 10:00:00.120  412-412  AndroidRuntime   com...a.shop   E  ",
		"10:00:00.120 AndroidRuntime   E  ", "10:00:00.120  E  ",
		"2025-03-09T10:00:01.1234567Z 03-09 10:00:00.120   412   412 E AndroidRuntime: ",
		"[  +12 ms] E/AndroidRuntime(  412): ",
	} {
		logs[header] = under(header, javaStack)
	}
	for name, log := range logs {
		t.Run(name, func(t *testing.T) {
			crashes := read(t, log)
			if expect(t, crashes, javaCrash); len(crashes) == 1 && !strings.HasSuffix(crashes[0].Detail, "(Cart.kt:9)") {
				t.Errorf("detail: %q", crashes[0].Detail)
			}
		})
	}
}

type logCase struct {
	name, log string
	want      []string
}

func logCases() []logCase {
	java := func(at string) string { return logged(at, 412, "AndroidRuntime", javaStack) }
	anr := func(at string) string { return logged(at, 90, "ActivityManager", hang) }
	c := func(name, log string, want ...string) logCase { return logCase{name, log, want} }
	return []logCase{
		c("empty", ""),
		c("caught", logged("00:00", 412, "System.err", exception+"\n\tat a.B.c(B.java:1)")),
		c("caught and pasted", exception+"\n\tat a.B.c(B.java:1)"),
		c("quoted by an app", logged("00:00", 412, "Uploader", javaStack+"\n"+hang+"\n"+tombstone+"\nE/AndroidRuntime(1): FATAL EXCEPTION: main")),
		c("two buffers", java("00:00")+logged("00:00", 90, "am_crash", javaEvent)+java("00:00"), javaCrash),
		c("event first", logged("00:00", 90, "am_crash", javaEvent)+java("00:00"), javaCrash),
		c("event alone", logged("00:00", 90, "am_crash", javaEvent), javaCrash),
		c("event, user first", logged("00:00", 90, "am_crash", "[10,412,com.a.shop,-5,a.Oops,NULL,B.java,1]"), "crash com.a.shop 412 a.Oops"),
		c("twice", java("00:00")+java("00:05"), javaCrash, javaCrash),
		c("an id used again", logged("00:00", 90, "am_crash", javaEvent)+java("30:00"), javaCrash, javaCrash),
		c("interleaved", logged("00:00", 1, "AndroidRuntime", "FATAL EXCEPTION: main")+logged("00:00", 2, "AndroidRuntime", "FATAL EXCEPTION: io")+
			logged("00:00", 1, "AndroidRuntime", "Process: a.a, PID: 1")+logged("00:00", 1, "Net", "a.Caught: no")+
			logged("00:00", 2, "AndroidRuntime", "Process: b.b:x, PID: 2\nb.Two")+logged("00:00", 1, "AndroidRuntime", "a.One"),
			"crash a.a 1 a.One", "crash b.b:x 2 b.Two"),
		c("named at its start", logged("00:00", 90, "ActivityManager", "Start proc a.a for activity a.a/.M: pid=7 uid=1")+
			logged("00:01", 7, "AndroidRuntime", "FATAL EXCEPTION: main\na.One"), "crash a.a 7 a.One"),
		c("system", logged("00:00", 90, "AndroidRuntime", "*** FATAL EXCEPTION IN SYSTEM PROCESS: main\na.One"), "crash system_server 90 a.One"),
		c("exception with no package", "FATAL EXCEPTION: main\nProcess: a.a, PID: 1\nApiError(code=5)\nat a.B.c(B.java:1)", "crash a.a 1 ApiError(code=5)"),
		c("cut short", logged("00:00", 7, "AndroidRuntime", "FATAL EXCEPTION: main"), "crash  7 "+uncaught),
		c("bare lifecycle stack", "java.lang.RuntimeException: Unable to start activity ComponentInfo{a.a/a.a.M}: x\n at a.B.c(B.java:1)",
			"crash a.a 0 java.lang.RuntimeException: Unable to start activity ComponentInfo{a.a/a.a.M}: x"),
		c("dropbox", "2025-03-09 10:00:00 data_app_crash (text, 99 bytes)\nProcess: a.a\nPID: 3\nFlags: 0x1\n\na.One\n=======\n2025-03-09 10:00:09 data_app_crash (text, 9 bytes)", "crash a.a 3 a.One"),
		c("monkey", "// CRASH: a.a (pid 3)\n// Short Msg: a.One\n// Long Msg: a.One: x\n// NOT RESPONDING: com.a.shop (pid 412)\n"+hang, "crash a.a 3 a.One: x", hangCrash),

		c("native, three accounts", logged("00:00", 500, "libc", dying)+logged("00:01", 600, "DEBUG", tombstone)+
			logged("00:02", 90, "am_crash", "[90,0,com.example.storybook,1,Native crash,Segmentation fault,unknown,0]"), nativeCrash),
		c("native, named at its death", logged("00:00", 500, "libc", dying)+logged("00:01", 90, "am_proc_died", "[0,500,com.example.storybook,0,2]"), nativeCrash),
		c("native, no stars", victimLine+segv, nativeCrash),
		c("native, Studio", "2025-03-09 10:00:00.120  600-600  DEBUG   crash_dump64   A  "+tombstone, nativeCrash),
		c("abort", stars+victimLine+"signal 6 (SIGABRT)\nAbort message: 'no room'", "native com.example.storybook 500 signal 6 (SIGABRT): no room"),
		c("healthy threads", tombstone+"\n--- --- ---\n"+victimLine+"backtrace:\n--- --- ---\n"+victimLine, nativeCrash),
		c("requested dump", stars+victimLine+"signal 35 (<debuggerd signal>), code -1"),

		c("two hangs, each told twice", logged("00:00", 90, "am_anr", hangEvent)+logged("00:30", 90, "am_anr", hangEvent)+anr("00:09")+anr("00:39"), hangCrash, hangCrash),
		c("window manager's remark", logged("00:00", 90, "WindowManager", "ANR in Window{1 u0 a.a/a.a.M}")+anr("00:02"), hangCrash),
		c("bystanders", "Subject: Input dispatching timed out\n"+threadDump(412, "com.a.shop", "00:00")+threadDump(90, "system_server", "00:01"), hangCrash),
		c("two traces", threadDump(1, "a.a", "00:00")+threadDump(90, "system_server", "00:01")+threadDump(2, "b.b", "20:00"),
			"anr a.a 1 "+notResponding, "anr b.b 2 "+notResponding),
		c("bug report", anr("00:02")+"------ VM TRACES JUST NOW (/data/anr/x) ------\n"+threadDump(90, "system_server", "30:00")+
			"------ VM TRACES AT LAST ANR (/data/anr/y) ------\n"+threadDump(412, "com.a.shop", "00:00"), hangCrash),

		c("iOS watchdog", appleHead+"Exception Type: EXC_CRASH (SIGKILL)\nTermination Reason: FRONTBOARD 0x8BADF00D", "anr My Shop 77 EXC_CRASH (SIGKILL); FRONTBOARD 0x8BADF00D"),
		c("iOS watchdog, JSON", appleBody+`,"termination":{"code":2343432205}}`, "anr My Shop 77 EXC_CRASH (SIGABRT)"),
		c("iOS warning", appleHead+"Exception Type: EXC_RESOURCE\nException Note: NON-FATAL CONDITION (this is NOT a crash)"),
		c("iOS warning, JSON", appleBody+`,"isSimulated":true}`),
		c("iOS, with a cause", appleBody+`,"asi":{"libc":["abort() called"]}}`, "crash My Shop 77 EXC_CRASH (SIGABRT); abort() called"),
		c("iOS, cut short", "{\n"+appleBody[1:]+`,"threads":[{"tri`, "crash My Shop 77 EXC_CRASH (SIGABRT)"),
		c("iOS, text and JSON", appleHead+"Exception Type: EXC_CRASH (SIGABRT)\nThread 0 Crashed:\nBinary Images:\n"+appleBody+"}", "crash My Shop 77 EXC_CRASH (SIGABRT)"),
		c("a stray brace", "{\n"+javaStack, javaCrash),
	}
}

func TestLogs(t *testing.T) {
	for _, c := range logCases() {
		t.Run(c.name, func(t *testing.T) { expect(t, read(t, c.log), c.want...) })
	}
}

func TestWaysOfSaving(t *testing.T) {
	log := logged("00:00", 412, "AndroidRuntime", javaStack)
	saved := map[string]string{"BOM": "\ufeff" + log, "a very long line": strings.Repeat("x", 2*maxLine) + "\n" + log}
	for _, end := range []string{"\r\n", "\r\r\n", "\r"} {
		saved[fmt.Sprintf("%q", end)] = strings.ReplaceAll(log, "\n", end)
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		saved[fmt.Sprint("UTF-16 ", order)], _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(log)
	}
	for name, text := range saved {
		t.Run(name, func(t *testing.T) { expect(t, read(t, text), javaCrash) })
	}
}

func TestRefusals(t *testing.T) {
	for want, r := range map[string]io.Reader{
		"not a text log":  strings.NewReader("PK\x03\x04\x00\x00"),
		"more than 10000": strings.NewReader(strings.Repeat("FATAL EXCEPTION: main\n", maxReports+1)),
		"export it again": strings.NewReader(`{"logcatMessages":[{"header":`),
		"unplugged":       io.MultiReader(strings.NewReader(strings.Repeat("x\n", sniffLength)), iotest.ErrReader(errors.New("unplugged"))),
	} {
		if _, err := Read(r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDetailKeepsTheCause(t *testing.T) {
	detail := read(t, javaStack+strings.Repeat("\n at a.B.c(B.java:1)", 5000)+"\nCaused by: a.Root")[0].Detail
	if !strings.HasSuffix(detail, "Caused by: a.Root") {
		t.Errorf("detail: %q", detail)
	}
}

func TestTime(t *testing.T) {
	want := time.Date(2025, 3, 9, 10, 0, 0, 120e6, time.UTC)
	for _, stamp := range []string{"1741514400.120", "2025-03-09 10:00:00.120", "2025-03-09 18:00:00.120 +0800"} {
		if got := read(t, under(stamp+" 412 412 E AndroidRuntime: ", javaStack))[0].Time; !got.Equal(want) {
			t.Errorf("%s: got %v", stamp, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range logCases() {
		f.Add(c.log)
	}
	f.Fuzz(func(t *testing.T, log string) {
		stateOf(log)
		var s Scanner
		var crashes []Crash
		for line := range strings.Lines(log) {
			s.Line(line)
			crashes = append(crashes, s.Take()...)
		}
		crashes = append(crashes, s.Flush()...)
		expect(t, s.Flush())
		whole, _ := Read(strings.NewReader(log))
		for _, c := range append(crashes, whole...) {
			if c.Kind == "" || len(c.Detail) > maxDetail || len(c.Message) > maxMessage || !utf8.ValidString(c.Process+c.Message+c.Detail) {
				t.Errorf("malformed: %+v", c)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	noise := strings.Repeat(logged("00:00", 77, "WindowManager", "Relayout of Window{1a2b u0 com.a.shop/com.a.shop.Main}: visibility=0 requested=1080x2400"), 1000)
	for _, crashes := range []int{10, 100} {
		var log strings.Builder
		for i := range crashes {
			log.WriteString(noise + logged(fmt.Sprintf("%02d:%02d", i/60, i%60), 412, "AndroidRuntime", javaStack))
		}
		b.Run(fmt.Sprint(crashes, "k lines"), func(b *testing.B) {
			b.SetBytes(int64(log.Len()))
			b.ReportAllocs()
			for b.Loop() {
				if got := len(read(b, log.String())); got != crashes {
					b.Fatalf("got %d crashes", got)
				}
			}
		})
	}
}
