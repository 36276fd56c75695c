package standin

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const mainActivity = ".MainActivity"

// ServerVersion is that of the UiAutomator2 server which Options.ServerInstalled puts on the phone.
const ServerVersion = "10.6.6"

// appPermissions are those that the app's manifest asks for at run time.
func appPermissions() []string {
	var names []string
	for name := range strings.FieldsSeq("CAMERA RECORD_AUDIO ACCESS_FINE_LOCATION ACCESS_COARSE_LOCATION POST_NOTIFICATIONS READ_MEDIA_IMAGES") {
		names = append(names, "android.permission."+name)
	}
	return names
}

func (a *Android) factoryPackages(options Options) map[string]Package {
	packages := map[string]Package{}
	for _, name := range []string{"android", "com.android.settings", "com.android.systemui", launcherPackage, keyboardPackage} {
		packages[name] = Package{Name: name, Version: "14", Code: 34}
	}
	if !options.AppMissing {
		packages[a.App] = Package{Name: a.App, Version: "1.0", Code: 1}
	}
	if options.ServerInstalled {
		packages[serverPackage] = Package{Name: serverPackage, Version: ServerVersion, Code: 1}
		packages[testPackage] = Package{Name: testPackage}
	}
	return packages
}

// Installed gives the package of that name, and whether it is on the phone.
func (a *Android) Installed(name string) (Package, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	found, ok := a.packages[name]
	return found, ok
}

func (a *Android) has(name string) bool {
	_, ok := a.Installed(name)
	return ok
}

func (a *Android) forceStop(name string) {
	switch name {
	case a.App:
		if pid := a.stopApp(); pid != 0 {
			a.log.add("events", systemPID, "I", "am_kill", fmt.Sprintf("[0,%d,%s,0,stop %[2]s due to from pid 7001]", pid, name))
			a.noteExit(pid, "10 (USER REQUESTED)")
		}
	case serverPackage, testPackage:
		a.killServer()
	}
}

func (a *Android) clearData(name string) {
	if a.forceStop(name); name == a.App {
		a.wipeApp()
		locked(&a.mu, func() { clear(a.granted) })
	}
}

func (c *command) pm() int {
	verb := c.next()
	switch verb {
	case "install":
		return c.install()
	case "list":
		return c.listPackages(c.next())
	case "resolve-activity", "query-activities":
		options, bad := c.options("--brief --components", "--user -a -c -p")
		if name := cmp.Or(options["-p"], c.next()); bad != "" {
			return c.unknownUse()
		} else if name != c.App || !c.has(name) {
			return c.say("No activity found")
		}
		return c.say("%s%s/%s", when(options["--components"] == "", "priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false\n"), c.App, mainActivity)
	}
	c.options("-k", "--user")
	name := c.next()
	switch known := c.has(name); {
	case verb == "grant" || verb == "revoke":
		return c.permit(verb, name, c.next())
	case verb == "set-permission-flags" || verb == "clear-permission-flags":
		return c.flagPermission(verb, name, c.next())
	case verb == "path" && known:
		return c.say("package:%s", apkPath(name))
	case verb == "path":
		return 1
	case verb == "clear" && known:
		c.clearData(name)
		return c.say("Success")
	case verb == "clear":
		return c.fail(1, "Failed")
	case verb == "uninstall" && known:
		c.clearData(name)
		locked(&c.mu, func() { delete(c.packages, name) })
		return c.say("Success")
	case verb == "uninstall":
		return 1 + c.say("Failure [DELETE_FAILED_INTERNAL_ERROR]")
	}
	return c.unknownUse()
}

func apkPath(name string) string { return "/data/app/~~c3RhbmRpbg==/" + name + "-YXBw==/base.apk" }

func (c *command) listPackages(what string) int {
	options, bad := c.options("-3 --show-versioncode", "--user")
	filter := c.next()
	switch {
	case bad != "":
		return c.unknownUse()
	case what == "instrumentation":
		if c.has(testPackage) && (filter == "" || filter == serverPackage) {
			c.say("instrumentation:%s (target=%s)", serverRunner, serverPackage)
		}
		return 0
	case what != "packages":
		return c.unknownUse()
	}
	all := read(&c.mu, func() map[string]Package { return maps.Clone(c.packages) })
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if strings.Contains(name, filter) && (options["-3"] == "" || name == c.App || strings.HasPrefix(name, serverPackage)) {
			c.say("package:%s%s", name, when(options["--show-versioncode"] != "", " versionCode:"+strconv.Itoa(all[name].Code)))
		}
	}
	return 0
}

func (c *command) permit(verb, name, permission string) int {
	switch {
	case !c.has(name):
		return c.throw(verb, "IllegalArgumentException: Unknown package: %s", name)
	case !strings.HasPrefix(permission, "android.permission."):
		return c.throw(verb, "IllegalArgumentException: Unknown permission %s", permission)
	case name != c.App || !slices.Contains(appPermissions(), permission):
		return c.throw(verb, "SecurityException: Package %s has not requested permission %s", name, permission)
	}
	if verb == "revoke" && c.Granted(permission) { // taking a permission away kills the app
		c.forceStop(name)
	}
	locked(&c.mu, func() { c.granted[permission] = verb == "grant" })
	return 0
}

// flagPermission makes a refusal final or lifts that, which the shell can from Android 11.
func (c *command) flagPermission(verb, name, permission string) int {
	switch {
	case c.sdk < 30:
		return c.fail(255, "Unknown command: %s", verb)
	case name != c.App || !slices.Contains(appPermissions(), permission):
		return c.throw(verb, "IllegalArgumentException: Unknown permission %s", permission)
	case !slices.Equal(c.args, []string{"user-fixed"}):
		return c.unknownUse()
	case verb == "set-permission-flags":
		return c.putSetting("user-fixed/"+permission, "1")
	}
	locked(&c.mu, func() { delete(c.settings, "user-fixed/"+permission) })
	return 0
}

func (c *command) install() int {
	options, bad := c.options("-r -g -t -d --no-streaming --streaming --bypass-low-target-sdk-block", "-S --user -i")
	if bad != "" {
		return c.throw("install", "IllegalArgumentException: Unknown option %s", bad)
	}
	var data []byte
	if size, err := strconv.ParseInt(options["-S"], 10, 64); err == nil {
		data, _ = io.ReadAll(io.LimitReader(c.In, size))
	} else if name := c.next(); name == "" || name == "-" {
		return c.fail(1, "Error: must either specify a package size or an APK file")
	} else if data, err = c.Files.ReadFile(name); err != nil {
		return c.fail(255, "Error: Unable to open file: %s\nConsider using a file under /data/local/tmp/", name)
	}
	apk, err := readAPK(data)
	if reason := c.objection(apk, err, options); reason != "" {
		return 1 + c.say("Failure [%s]", reason)
	}
	c.forceStop(apk.Name)
	c.Files.Put(apkPath(apk.Name), data)
	locked(&c.mu, func() {
		c.packages[apk.Name] = apk
		for _, permission := range when(options["-g"] != "" && apk.Name == c.App, appPermissions()) {
			c.granted[permission] = true
		}
	})
	return c.say("Success")
}

func (a *Android) objection(apk Package, unreadable error, options map[string]string) string {
	switch old, _ := a.Installed(apk.Name); {
	case unreadable != nil:
		return "INSTALL_PARSE_FAILED_NOT_APK: Failed to parse /data/app/vmdl1.tmp/base.apk: Failed to load asset path"
	case apk.TestOnly && options["-t"] == "":
		return "INSTALL_FAILED_TEST_ONLY: Failed to install test-only apk. Did you forget to add -t?"
	case apk.MinSDK > a.sdk:
		return fmt.Sprintf("INSTALL_FAILED_OLDER_SDK: Requires newer sdk version #%d (current version is #%d)", apk.MinSDK, a.sdk)
	case apk.Code < old.Code && options["-d"] == "":
		return fmt.Sprintf("INSTALL_FAILED_VERSION_DOWNGRADE: Downgrade detected: Update version code %d is older than current %d", apk.Code, old.Code)
	}
	return read(&a.mu, func() string { return a.refusal })
}

func (c *command) dumpPackage(name string) int {
	found, ok := c.Installed(name)
	if !ok {
		return c.say("Unable to find package: %s", name)
	}
	if name == c.App {
		c.say("Activity Resolver Table:\n  Non-Data Actions:\n      android.intent.action.MAIN:\n        1a2b3c4 %s/%s filter 5d6e7f8\n          Action: \"android.intent.action.MAIN\"\n          Category: \"android.intent.category.LAUNCHER\"\n", name, mainActivity)
	}
	c.say("Packages:\n  Package [%s] (7c3e9b1):\n    userId=10190\n    versionCode=%d minSdk=26 targetSdk=34\n    versionName=%s\n    flags=[ HAS_CODE ALLOW_CLEAR_USER_DATA ]", name, found.Code, cmp.Or(found.Version, "null"))
	if name == c.App {
		c.say("    requested permissions:\n      %s\n    User 0: installed=true hidden=false\n      runtime permissions:", strings.Join(appPermissions(), "\n      "))
		for _, permission := range appPermissions() {
			if c.sdk < 29 && !c.Granted(permission) { // one with no flags has no entry
				continue
			}
			fixed := when(c.Setting("user-fixed/"+permission) == "1", "USER_FIXED|")
			c.say("        %s: granted=%t, flags=[ %sUSER_SENSITIVE_WHEN_GRANTED ]", permission, c.Granted(permission), fixed)
		}
	}
	return 0
}
