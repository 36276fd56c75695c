package standin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// uiMode keeps the dark mode as the setting "uimode/night", which is unset while it is off.
func (c *command) uiMode() int {
	if c.next() != "night" {
		return c.unknownUse()
	}
	switch mode := c.next(); mode {
	case "":
	case "no":
		locked(&c.mu, func() { delete(c.settings, "uimode/night") })
	case "yes", "auto":
		c.putSetting("uimode/night", mode)
	default:
		return c.fail(255, "Error: mode must be 'yes', 'no', or 'auto'")
	}
	return c.say("Night mode: %s", cmp.Or(when(c.Setting("uimode/night") != "null", c.Setting("uimode/night")), "no"))
}

// locationTool keeps each test provider as the setting "location/NAME": its state, or where it is.
func (c *command) locationTool() int {
	if c.sdk < 31 || c.next() != "providers" {
		return c.unknownUse()
	}
	verb, name := c.next(), "location/"+c.next()
	switch state, rest := c.Setting(name), strings.Join(c.args, " "); {
	case c.Setting("appops/com.android.shell/android:mock_location") != "allow":
		return c.throw("providers", "SecurityException: android from uid 2000 not allowed to perform MOCK_LOCATION")
	case verb == "add-test-provider":
		return c.putSetting(name, "off")
	case verb == "remove-test-provider":
		locked(&c.mu, func() { delete(c.settings, name) })
		return 0
	case state == "null":
		return c.throw("providers", "IllegalArgumentException: %s provider is not a test provider", name)
	case verb == "set-test-provider-enabled" && rest == "true":
		return c.putSetting(name, "on")
	case verb == "set-test-provider-location" && strings.HasPrefix(rest, "--location ") && state != "off":
		return c.putSetting(name, c.args[1])
	}
	return c.unknownUse()
}

// broadcast knows only the request to scan a file, which it keeps as the setting "gallery/last".
func (c *command) broadcast() int {
	options, bad := c.options("", "-a -d")
	if bad != "" || options["-a"] != "android.intent.action.MEDIA_SCANNER_SCAN_FILE" {
		return c.unknownUse()
	}
	if _, err := c.Files.ReadFile(strings.TrimPrefix(options["-d"], "file://")); err == nil {
		c.putSetting("gallery/last", options["-d"])
	}
	return c.say("Broadcast completed: result=0")
}

// takeExtras takes an intent's extras out of the arguments, and keeps each as the setting
// "extra/NAME", with its option first. It gives the first value that is not of its type.
func (c *command) takeExtras() (bad string) {
	for i := 0; i+2 < len(c.args); {
		option, name, value := c.args[i], c.args[i+1], c.args[i+2]
		var err error
		switch option {
		case "--es":
		case "--ez":
			_, err = strconv.ParseBool(value)
		case "--ei":
			_, err = strconv.ParseInt(value, 10, 32)
		case "--el":
			_, err = strconv.ParseInt(value, 10, 64)
		case "--ef":
			_, err = strconv.ParseFloat(value, 32)
		default:
			i++
			continue
		}
		if err != nil {
			return value
		}
		c.putSetting("extra/"+name, option+" "+value)
		c.args = slices.Delete(slices.Clone(c.args), i, i+3)
	}
	return ""
}
