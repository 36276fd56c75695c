package standin

import (
	"time"
)

// toastQueued is how long a short toast stays in the system's queue.
const toastQueued = 2 * time.Second

// dumpToasts is "dumpsys notification". Before Android 11 an app draws its own toasts, so the system does not know their words.
func (c *command) dumpToasts() int {
	options, bad := c.options("", "--package")
	if bad != "" || len(c.args) > 0 {
		return c.unknownUse()
	}
	_, _ = c.look() // which notices a new toast
	filter := options["--package"]
	c.say("Current Notification Manager state%s:", when(filter != "", " (filtered to '"+filter+"')"))
	now := c.now()
	if time.Since(now.toastSeen) > toastQueued || filter != "" && filter != c.App {
		return 0
	}
	id := 0x3a5c10 + now.toasts
	if c.sdk < 30 {
		return c.say("  Toast Queue:\n    ToastRecord{%x pkg=%s callback=android.app.ITransientNotification$Stub$Proxy@91d2e07 duration=0}\n  ", id, c.App)
	}
	return c.say("  Toast Queue:\n    TextToastRecord{%x %d:%s/u0a190 isSystemToast=false token=android.os.BinderProxy@91d2e07 text=%s duration=0}\n  ",
		id, now.pid, c.App, now.toast)
}
