package ios

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
)

// Doctor checks each link to the device's screen, and stops at the first that is broken.
// With no device named, it checks only that Xcode has simulators.
func Doctor(ctx context.Context, options Options) []device.Finding {
	options = options.withDefaults()
	var findings remote.Findings
	fix := "Start WebDriverAgent on the unlocked device, and forward its port with \"iproxy 8100 8100\"."
	if !strings.HasPrefix(options.Device, Prefix) {
		fix = agentFix
		all, err := simulators(ctx, options)
		if err == nil && len(all) == 0 {
			err = errors.New("no iOS simulator is installed")
		}
		if !findings.Note("Xcode", fmt.Sprintf("%d iOS simulators", len(all)), err,
			`Install Xcode, select it with "xcode-select", and run "xcodebuild -downloadPlatform iOS".`) || options.Device == "" {
			return findings
		}
		_, err = findSimulator(ctx, options)
		if !findings.Note("simulator", options.Device, err, `Take a UDID from "xcrun simctl list devices available".`) {
			return findings
		}
	}
	phone, err := Open(ctx, options)
	if err != nil {
		findings.NoteOpen("WebDriverAgent", err, fix)
		return findings
	}
	findings.Note("WebDriverAgent", "a session on "+phone.name, nil, "")
	findings.NoteScreen(ctx, phone)
	return findings
}
