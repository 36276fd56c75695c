package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/suite"
)

const mostRetries = 10

// addSuiteFlags adds the flags that choose cases and spread them over devices.
func addSuiteFlags(cmd *cobra.Command, o *suite.Options) {
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Pool, "device", nil, "a device from \"artemis devices\", or android, ios or web; several share the cases, and all is every phone")
	flags.IntVar(&o.Workers, "workers", 1, "how many browsers share the web cases")
	flags.BoolVar(&o.EachDevice, "each-device", false, "run every case on every device")
	flags.StringSliceVar(&o.Select.Tags, "tag", nil, "only flows with one of these tags")
	flags.StringSliceVar(&o.Select.SkipTags, "skip-tag", nil, "no flow with one of these tags")
	flags.StringArrayVar(&o.Select.Names, "name", nil, "only cases with this in their name")
	flags.StringVar(&o.Select.Platform, "platform", "", "only flows whose app can be for android, ios or web")
	flags.BoolVar(&o.Select.LastFailed, "last-failed", false, "only cases that were red when they last ran here")
	flags.StringVar(&o.Select.Changed, "changed", "", "only cases that a change touches: since a git revision, in a range, or in builds:OLD..NEW")
	flags.BoolVar(&o.Select.AllowEmpty, "allow-empty", false, "with --changed: exit 0 when the change touches no case")
	flags.StringVar(&o.Shard, "shard", "", "this machine's share of the cases, as 1/4")
	flags.StringVar(&o.Timings, "timings", "", "a run's timings.json, by which to balance shards")
	flags.IntVar(&o.Retries, "retries", 0, "run a failed case again, up to so often; a pass is then flaky")
	flags.BoolVar(&o.FailFast, "fail-fast", false, "start no more cases once one is red")
}

// settleSuiteFlags checks them, and writes out the devices.
func (p Process) settleSuiteFlags(ctx context.Context, o *suite.Options) (err error) {
	switch {
	case o.Workers < 1:
		return errors.New("--workers takes a number from 1")
	case o.Select.AllowEmpty && o.Select.Changed == "":
		return errors.New("--allow-empty goes with --changed")
	case o.Retries < 0 || o.Retries > mostRetries:
		return errors.New("--retries takes a number from 0 to 10")
	}
	o.Environment = p.Environment
	o.Pool, err = suite.NameDevices(ctx, *o, o.Pool)
	return err
}
