package standin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// factorySettings leaves animator_duration_scale unset, as new phones do.
func factorySettings() map[string]string {
	return map[string]string{
		"global/window_animation_scale": "1.0", "global/transition_animation_scale": "1.0",
		"global/wifi_on": "1", "global/mobile_data": "1", "global/airplane_mode_on": "0", "global/stay_on_while_plugged_in": "0",
		"system/accelerometer_rotation": "1", "system/user_rotation": "0", "system/screen_off_timeout": "30000",
		"secure/default_input_method": keyboardPackage + "/com.android.inputmethod.latin.LatinIME",
	}
}

func settingText(settings map[string]string, name string) string {
	if value, set := settings[name]; set {
		return value
	}
	return "null"
}

func (a *Android) putSetting(name, value string) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.settings[name] = value
	if strings.HasSuffix(name, "_rotation") { // the phone lies upright, so its sensor says portrait
		turn := a.settings["system/user_rotation"]
		a.landscape = a.settings["system/accelerometer_rotation"] == "0" && (turn == "1" || turn == "3")
	}
	return 0
}

func (a *Android) lockRotation(quarters int) int {
	a.putSetting("system/accelerometer_rotation", "0")
	return a.putSetting("system/user_rotation", strconv.Itoa(quarters))
}

func (c *command) settingsTool() int {
	c.options("", "--user")
	verb, space := c.next(), c.next()
	if !slices.Contains([]string{"system", "secure", "global"}, space) {
		return c.fail(255, "Invalid namespace '%s'", space)
	}
	switch name := space + "/" + c.next(); {
	case verb == "list":
		all := read(&c.mu, func() map[string]string { return maps.Clone(c.settings) })
		for _, name := range slices.Sorted(maps.Keys(all)) {
			if short, ok := strings.CutPrefix(name, space+"/"); ok {
				c.say("%s=%s", short, all[name])
			}
		}
		return 0
	case verb == "get" && len(c.args) == 0:
		return c.say("%s", c.Setting(name))
	case verb == "put" && len(c.args) > 0:
		return c.putSetting(name, c.next())
	case verb == "delete" && len(c.args) == 0:
		rows := when(c.Setting(name) != "null", 1)
		locked(&c.mu, func() { delete(c.settings, name) })
		return c.say("Deleted %d rows", rows)
	}
	return c.fail(255, "Bad arguments")
}

func (c *command) toggle(setting string) int {
	value, known := map[string]string{"enable": "1", "disable": "0", "enabled": "1", "disabled": "0"}[c.next()]
	if !known {
		return c.unknownUse()
	}
	return c.putSetting(setting, value)
}

func (c *command) svc() int {
	switch c.next() {
	case "wifi":
		return c.toggle("global/wifi_on")
	case "data":
		return c.toggle("global/mobile_data")
	case "power":
		if c.next() == "stayon" {
			return c.putSetting("global/stay_on_while_plugged_in", cmp.Or(map[string]string{"false": "0", "usb": "2"}[c.next()], "7"))
		}
	}
	return c.unknownUse()
}

func (c *command) cmd() int {
	if _, bad := c.options("-w", ""); bad != "" {
		return c.unknownUse()
	}
	switch c.next() {
	case "phone":
		if c.next() == "data" {
			return c.toggle("global/mobile_data")
		}
	case "package":
		return c.pm()
	case "activity":
		return c.am()
	case "settings":
		return c.settingsTool()
	case "window":
		return c.wm()
	case "appops":
		return c.appOps()
	case "uimode":
		return c.uiMode()
	case "location":
		return c.locationTool()
	case "wifi":
		if c.next() == "set-wifi-enabled" {
			return c.toggle("global/wifi_on")
		}
	case "connectivity":
		if c.sdk < 28 {
			return c.fail(255, "No shell command implementation.")
		} else if verb := c.next(); verb == "airplane-mode" && len(c.args) > 0 {
			return c.toggle("global/airplane_mode_on")
		} else if verb == "airplane-mode" {
			return c.say("%s", cmp.Or(when(c.Setting("global/airplane_mode_on") == "1", "enabled"), "disabled"))
		}
	}
	return c.unknownUse()
}

func (c *command) appOps() int {
	verb, name := c.next(), c.next()
	switch {
	case verb != "set" || len(c.args) != 2:
		return c.unknownUse()
	case !c.has(name) && name != "com.android.shell":
		return c.fail(255, "Error: No UID for %s in user 0", name)
	}
	return c.putSetting("appops/"+name+"/"+c.next(), c.next())
}

func (c *command) wm() int {
	display := c.screens.Display()
	switch strings.Join(c.args, " ") {
	case "size": // upright, however the screen is turned
		return c.say("Physical size: %dx%d", display.Size.X*display.Scale, display.Size.Y*display.Scale)
	case "density":
		return c.say("Physical density: %d", c.density())
	case "dismiss-keyguard":
		return 0
	case "user-rotation lock 0", "user-rotation lock 1":
		return c.lockRotation(when(c.args[2] == "1", 1))
	case "user-rotation free":
		return c.putSetting("system/accelerometer_rotation", "1")
	}
	return c.unknownUse()
}

func (c *command) getprop() int {
	if len(c.args) > 0 {
		return c.say("%s", cmp.Or(c.properties[c.next()], c.next()))
	}
	for _, name := range slices.Sorted(maps.Keys(c.properties)) {
		c.say("[%s]: [%s]", name, c.properties[name])
	}
	return 0
}

func (a *Android) processes() map[string]int {
	return map[string]int{
		"system_server": systemPID, "com.android.systemui": 1100, launcherPackage: 1500,
		a.App: a.now().pid, serverPackage: when(a.ServerRunning(), 6100),
	}
}

func (c *command) pidof() int {
	c.options("-s", "")
	if pid := c.processes()[c.next()]; pid != 0 {
		return c.say("%d", pid)
	}
	return 1
}

func (c *command) ps() int {
	c.say("USER           PID  PPID        VSZ    RSS WCHAN            ADDR S NAME")
	for name, pid := range c.processes() {
		if pid != 0 {
			c.say("u0_a190      %5d   412   14523412 131072 0                   0 S %s", pid, name)
		}
	}
	return 0
}

func (c *command) dumpsys() int {
	switch service := c.next(); service {
	case "package":
		return c.dumpPackage(c.next())
	case "power":
		return c.say("POWER MANAGER (dumpsys power)\n\nPower Manager State:\n  mWakefulness=Awake\n  mIsPowered=true")
	case "notification":
		return c.dumpToasts()
	case "connectivity":
		online := c.Setting("global/airplane_mode_on") == "0" && (c.Setting("global/wifi_on") == "1" || c.Setting("global/mobile_data") == "1")
		return c.say("NetworkProviders for:\n\nActive default network: %s\n\nCurrent Networks:", cmp.Or(when(online, "100"), "none"))
	case "deviceidle":
		return c.deviceIdle()
	case "window", "input_method", "activity", "input":
		s, err := c.look()
		if err != nil {
			return c.say("\n*** SERVICE '%s' DUMP TIMEOUT (10000ms) EXPIRED ***", service)
		}
		return c.dumpScreen(service, c.next(), s)
	}
	return c.unknownUse()
}

func (c *command) deviceIdle() int {
	if c.next() != "whitelist" {
		return c.unknownUse()
	}
	for _, change := range c.args {
		if name, add := strings.CutPrefix(change, "+"); add {
			c.putSetting("deviceidle/"+name, "1")
			c.say("Added: %s", name)
		} else {
			locked(&c.mu, func() { delete(c.settings, "deviceidle/"+strings.TrimPrefix(change, "-")) })
		}
	}
	return 0
}

func (c *command) dumpScreen(service, part string, s *scene) int {
	pkg, activity := launcherPackage, ".NexusLauncherActivity"
	if s.window(appWindow) != nil {
		pkg, activity = c.App, mainActivity
	}
	record, typing := fmt.Sprintf("ActivityRecord{9d1f3a7 u0 %s/%s t42}", pkg, activity), s.window(keyboardWindow) != nil
	switch {
	case service == "input_method":
		return c.say("Current Input Method Manager state:\n  mCurMethodId=%s\n  mShowRequested=%t mShowExplicitlyRequested=false mShowForced=false mInputShown=%[2]t\n  mImeWindowVis=%d",
			c.Setting("secure/default_input_method"), typing, when(typing, 3))
	case service == "input":
		return c.say("INPUT MANAGER (dumpsys input)\n\n      Viewport INTERNAL: displayId=0, orientation=%d, isActive=[1]", when(s.landscape, 1))
	case service == "activity" && part == "activities":
		return c.say("ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)\nDisplay #0 (activities from top to bottom):\n      topResumedActivity=%s\n  ResumedActivity: %[1]s", record)
	case service == "activity" && part == "processes":
		for name, pid := range c.processes() {
			fmt.Fprint(c.Out, when(pid != 0, fmt.Sprintf("  *APP* UID 10190 ProcessRecord{6b2d9e4 %d:%s/u0a190}\n", pid, name)))
		}
		return 0
	case service == "activity" && part == "services":
		return c.say("ACTIVITY MANAGER SERVICES (dumpsys activity services)\n  (nothing)")
	case service == "activity" && part == "exit-info":
		return c.dumpExits(c.next())
	case service == "activity", !slices.Contains([]string{"", "displays", "windows", "policy"}, part):
		return c.unknownUse()
	}
	focus := pkg + "/" + pkg + activity
	if o := c.now().overlay; o != nil {
		focus = cmp.Or(o.title, c.packageOf(systemWindow)+"/com.android.permissioncontroller.permission.ui.GrantPermissionsActivity")
	}
	upright, now := s.Size.Mul(s.Scale), s.size().Mul(s.Scale)
	c.say("WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)\n  Display: mDisplayId=0 rootTasks=2\n    init=%dx%d %ddpi cur=%dx%d app=%[4]dx%[5]d", upright.X, upright.Y, c.density(), now.X, now.Y)
	if part == "" || part == "displays" && c.sdk >= 29 || part == "windows" && c.sdk < 29 {
		c.say("  mCurrentFocus=Window{4be2c10 u0 %s}\n  mFocusedApp=%s", focus, record)
	}
	return c.say("    mRotation=%d mDeferredRotationPauseCount=0\n    mAwake=true mScreenOnEarly=true mScreenOnFully=true\n    mShowingDream=false mDreamingLockscreen=false\n    isKeyguardShowing=false", when(s.landscape, 1))
}
