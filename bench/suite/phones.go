package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/artemis/artemis/internal/device/lease"
	"github.com/artemis/artemis/internal/standin"
)

const (
	rackSize  = 8
	stepsEach = 6
	signIn    = `steps:
  - input: {into: Username, text: qa01}
  - set: {target: Remember me, to: on}
  - tap: Sign in
  - see: Welcome
  - tap: Sign out
  - see: Sample
`
)

// rack is stand-in Android phones on an adb server of their own.
type rack struct {
	dir    string
	env    []string
	server *standin.ADBServer
	phones []*standin.Android
}

// newRack also records the flow, as "sign-in" in dir.
func newRack(ctx context.Context, dir string, size int) (r *rack, err error) {
	r = &rack{dir: dir}
	if r.server, err = standin.NewADBServer(); err != nil {
		return nil, err
	}
	r.env = append(r.server.Env(), lease.CacheVariable+"="+filepath.Join(dir, ".cache"))
	for err == nil && len(r.phones) < size {
		var phone *standin.Android
		if phone, err = standin.NewAndroid(standin.Options{ServerInstalled: true, Forgetful: true, SmallPictures: true}); err == nil {
			r.phones = append(r.phones, phone)
			err = r.server.Attach(phone)
		}
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "sign-in.yaml"), []byte("app: "+standin.DefaultApp+"\n"+signIn), 0o600)
	}
	if err == nil {
		_, err = runFlows(ctx, dir, r.env, 1, "sign-in.yaml", "--device", r.phones[0].Serial)
	}
	if err != nil {
		r.close()
	}
	return r, err
}

func (r *rack) close() {
	for _, phone := range r.phones {
		phone.Unplug()
	}
	r.server.Close()
}

func (r *rack) replay(ctx context.Context, cases int, phones []*standin.Android) (cost, error) {
	dir := filepath.Join(r.dir, fmt.Sprint(cases, "-on-", len(phones)))
	if err := copyFlow(filepath.Join(r.dir, "sign-in"), filepath.Join(dir, "flows"), cases); err != nil {
		return cost{}, err
	}
	args := []string{"flows", "--frozen"}
	for _, phone := range phones {
		args = append(args, "--device", phone.Serial)
	}
	return runFlows(ctx, dir, r.env, cases, args...)
}

func (r *rack) slowDown() {
	for _, phone := range r.phones {
		phone.SetLatency(*latency)
	}
}

// morePhones makes both runs at once, each on phones of its own, since they mostly wait.
func morePhones(ctx context.Context, dir string) error {
	r, err := newRack(ctx, dir, 1+rackSize)
	if err != nil {
		return err
	}
	defer r.close()
	r.slowDown()
	var one, all cost
	var runs errgroup.Group
	runs.Go(func() (err error) {
		one, err = r.replay(ctx, *shared, r.phones[:1])
		return err
	})
	runs.Go(func() (err error) {
		all, err = r.replay(ctx, *shared, r.phones[1:])
		return err
	})
	if err := runs.Wait(); err != nil {
		return err
	}
	fmt.Printf("%d cases of %d steps on stand-in Android phones at %s a call:\n\n", *shared, stepsEach, *latency)
	fmt.Printf("| 1 phone | %d phones | Speed-up |\n|---|---|---|\n", rackSize)
	fmt.Printf("| %.1f s | %.1f s | %.2f× |\n\n", one.wall.Seconds(), all.wall.Seconds(), one.wall.Seconds()/all.wall.Seconds())
	return nil
}

func costOfPhones(ctx context.Context, dir string) error {
	const casesEach, most = 4, 32
	r, err := newRack(ctx, dir, most)
	if err != nil {
		return err
	}
	defer r.close()
	r.slowDown()
	fmt.Printf("%d cases for each stand-in Android phone, at %s a call:\n\n", casesEach, *latency)
	fmt.Println("| Phones | Time | Processor time for each step | Peak memory | Descriptors |\n|---|---|---|---|---|")
	for _, phones := range []int{1, rackSize, most} {
		took, err := r.replay(ctx, casesEach*phones, r.phones[:phones])
		if err != nil {
			return err
		}
		eachStep := took.cpu.Seconds() * 1000 / float64(casesEach*phones*stepsEach)
		fmt.Printf("| %d | %.1f s | %.1f ms | %d MB | %d |\n", phones, took.wall.Seconds(), eachStep, took.peakMB, took.descriptors)
	}
	fmt.Println()
	return nil
}

func moreCases(ctx context.Context, dir string) error {
	r, err := newRack(ctx, dir, rackSize)
	if err != nil {
		return err
	}
	defer r.close()
	fmt.Printf("Cases of %d steps on %d stand-in Android phones with no latency:\n\n", stepsEach, rackSize)
	fmt.Println("| Cases | Time | For each case | Processor time for each step | Peak memory |\n|---|---|---|---|---|")
	for _, cases := range []int{*size, *size * 10} {
		took, err := r.replay(ctx, cases, r.phones)
		if err != nil {
			return err
		}
		each := func(d time.Duration) float64 { return d.Seconds() * 1000 / float64(cases) }
		fmt.Printf("| %d | %.1f s | %.1f ms | %.1f ms | %d MB |\n", cases, took.wall.Seconds(), each(took.wall), each(took.cpu)/stepsEach, took.peakMB)
		for _, phone := range r.phones {
			phone.ResetCalls()
		}
	}
	fmt.Println()
	return nil
}
