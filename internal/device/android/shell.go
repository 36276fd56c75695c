package android

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/words"
)

const (
	commandTime = time.Minute
	readRetries = 3
	retryPause  = 50 * time.Millisecond
)

// shell runs commands on one device, each under a deadline.
type shell struct{ *adb.Device }

// refusal is a command that reached the device and failed there.
type refusal struct{ command, reason string }

func (r *refusal) Error() string { return "the device refused `" + r.command + "`: " + r.reason }

func isRefusal(err error) bool {
	_, ok := errors.AsType[*refusal](err)
	return ok
}

// once runs a command that may not be repeated.
func (s shell) once(ctx context.Context, command ...string) (adb.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTime)
	defer cancel()
	result, err := s.Shell(ctx, command...)
	if err != nil {
		err = fmt.Errorf("`%s` did not finish on %s: %w", command[0], s.Serial, err)
	}
	return result, err
}

// act runs a command once, and fails if it does. The command must hold no text of a person's.
func (s shell) act(ctx context.Context, command ...string) error {
	result, err := s.once(ctx, command...)
	if err == nil && failed(result) {
		return &refusal{adb.Quote(command...), reason(result.Text())}
	}
	return err
}

// query runs a command that changes nothing, again if the connection is lost.
func (s shell) query(ctx context.Context, command ...string) (adb.Result, error) {
	return retry(ctx, func() (adb.Result, error) { return s.once(ctx, command...) })
}

// read is query for a command that must succeed.
func (s shell) read(ctx context.Context, command ...string) (string, error) {
	result, err := s.query(ctx, command...)
	if err == nil && result.Code != 0 {
		err = &refusal{adb.Quote(command...), reason(result.Text())}
	}
	return strings.TrimSpace(result.Stdout), err
}

// failed reads the output too, since many of Android's commands exit with 0 whatever befalls them.
func failed(result adb.Result) bool {
	if result.Code != 0 {
		return true
	}
	for line := range strings.Lines(result.Text()) {
		for _, opening := range []string{"Error", "Failure", "Failed", "Exception", "Security exception", "java.lang.", "Killed"} {
			if strings.HasPrefix(line, opening) {
				return true
			}
		}
	}
	return false
}

// reason is a command's complaint without its stack.
func reason(output string) string {
	complaint, _, _ := strings.Cut(output, "\tat ")
	return words.Shorten(words.Tidy(complaint), 300)
}

// capture gives what the pattern's last group matches, or "".
func capture(pattern, text string) string {
	if groups := regexp.MustCompile(pattern).FindStringSubmatch(text); groups != nil {
		return groups[len(groups)-1]
	}
	return ""
}

func retry[T any](ctx context.Context, read func() (T, error)) (T, error) {
	for attempt := 0; ; attempt++ {
		value, err := read()
		_, unreachable := errors.AsType[adb.Refusal](err)
		lost := unreachable || errors.Is(err, adb.ErrLost) || errors.Is(err, adb.ErrNoServer)
		if !lost || attempt == readRetries || remote.Sleep(ctx, retryPause<<attempt) != nil {
			return value, err
		}
	}
}
