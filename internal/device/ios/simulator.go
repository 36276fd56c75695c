package ios

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
)

const iosRuntime = "com.apple.CoreSimulator.SimRuntime.iOS-"

var errNoXcode = errors.New("simulators need a Mac with Xcode; elsewhere, give WebDriverAgent's address as wda:URL")

// simulator is one of Xcode's simulators. Its exported fields are simctl's.
type simulator struct {
	UDID        string
	Name        string
	State       string
	IsAvailable bool

	version    string
	options    Options
	bootedByUs bool
	stopAgent  func() error
	installed  map[string]bool // the paths that this run has installed
	reports    reports
}

// List gives the simulators that are booted. Open also takes any other's UDID, and boots it.
// A machine with no Xcode has none.
func List(ctx context.Context, options Options) ([]device.Found, error) {
	all, err := simulators(ctx, options.withDefaults())
	if errors.Is(err, errNoXcode) {
		return nil, nil
	}
	var found []device.Found
	for _, s := range all {
		if s.booted() {
			found = append(found, device.Found{ID: s.UDID, Platform: screen.IOS, Name: s.title()})
		}
	}
	return found, err
}

// IsUDID reports whether a name has the form of a simulator's UDID.
func IsUDID(name string) bool {
	var lengths []int
	for group := range strings.SplitSeq(name, "-") {
		lengths = append(lengths, len(group))
	}
	return slices.Equal(lengths, []int{8, 4, 4, 4, 12}) && strings.Trim(name, "-0123456789abcdefABCDEF") == ""
}

func simulators(ctx context.Context, options Options) ([]*simulator, error) {
	output, err := options.Run(ctx, simctl("list", "devices", "-j"))
	if errors.Is(err, exec.ErrNotFound) || err != nil && strings.Contains(err.Error(), "unable to find utility") {
		return nil, errNoXcode
	} else if err != nil {
		return nil, fmt.Errorf("cannot list the simulators: %w", err)
	}
	var listing struct{ Devices map[string][]*simulator }
	if err := json.Unmarshal(output, &listing); err != nil {
		return nil, fmt.Errorf("cannot read simctl's list of simulators: %w", err)
	}
	var all []*simulator
	for runtime, ofRuntime := range listing.Devices {
		version, isIOS := strings.CutPrefix(runtime, iosRuntime)
		for _, s := range ofRuntime {
			if isIOS && s.IsAvailable {
				s.version, s.options, s.installed = strings.ReplaceAll(version, "-", "."), options, map[string]bool{}
				all = append(all, s)
			}
		}
	}
	slices.SortFunc(all, func(a, b *simulator) int {
		return cmp.Or(cmp.Compare(a.title(), b.title()), cmp.Compare(a.UDID, b.UDID))
	})
	return all, nil
}

func findSimulator(ctx context.Context, options Options) (*simulator, error) {
	all, err := simulators(ctx, options)
	if err != nil {
		return nil, err
	}
	for _, s := range all {
		if strings.EqualFold(s.UDID, options.Device) {
			return s, nil
		}
	}
	return nil, fmt.Errorf(`no iOS simulator has the UDID %q; "xcrun simctl list devices available" lists them, `+
		"and an iPhone is given as wda:URL", options.Device)
}

func simctl(args ...string) Command {
	return Command{Args: append([]string{"xcrun", "simctl"}, args...)}
}

// do runs one of simctl's commands on this simulator.
func (s *simulator) do(ctx context.Context, verb string, args ...string) (string, error) {
	output, err := s.options.Run(ctx, simctl(append([]string{verb, s.UDID}, args...)...))
	if err != nil {
		return "", fmt.Errorf("simctl %s failed: %w", verb, err)
	}
	return strings.TrimSpace(string(output)), nil
}

func (s *simulator) title() string { return s.Name + " (iOS " + s.version + ")" }
func (s *simulator) booted() bool  { return s.State == "Booted" }

// boot returns once the system is up, which is later than the state says.
func (s *simulator) boot(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, remote.StartTime)
	defer cancel()
	s.bootedByUs = s.State == "Shutdown"
	_, err := s.do(ctx, "bootstatus", "-b")
	return err
}

func (s *simulator) close() (err error) {
	if s.stopAgent != nil {
		err = s.stopAgent()
	}
	if s.bootedByUs {
		ctx, cancel := context.WithTimeout(context.Background(), remote.CloseTime)
		defer cancel()
		if _, failure := s.do(ctx, "shutdown"); failure != nil && !strings.Contains(failure.Error(), "current state: Shutdown") {
			err = errors.Join(err, failure)
		}
	}
	return err
}
