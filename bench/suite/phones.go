package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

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
func newRack(ctx context.Context, dir string) (r *rack, err error) {
	r = &rack{dir: dir}
	if r.server, err = standin.NewADBServer(); err != nil {
		return nil, err
	}
	r.env = append(r.server.Env(), lease.CacheVariable+"="+filepath.Join(dir, ".cache"))
	for err == nil && len(r.phones) < rackSize {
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

func (r *rack) replay(ctx context.Context, cases int, device string) (cost, error) {
	flows := fmt.Sprint("flows-", cases)
	if err := copyFlow(filepath.Join(r.dir, "sign-in"), filepath.Join(r.dir, flows), cases); err != nil {
		return cost{}, err
	}
	return runFlows(ctx, r.dir, r.env, cases, flows, "--frozen", "--device", device)
}

func morePhones(ctx context.Context, dir string) error {
	const cases = 64
	r, err := newRack(ctx, dir)
	if err != nil {
		return err
	}
	defer r.close()
	for _, phone := range r.phones {
		phone.SetLatency(*latency)
	}
	one, err := r.replay(ctx, cases, r.phones[0].Serial)
	if err != nil {
		return err
	}
	all, err := r.replay(ctx, cases, "all")
	if err != nil {
		return err
	}
	fmt.Printf("%d cases of %d steps on stand-in Android phones at %s a call:\n\n", cases, stepsEach, *latency)
	fmt.Printf("| 1 phone | %d phones | Speed-up | Cores used for each phone |\n|---|---|---|---|\n", rackSize)
	fmt.Printf("| %.1f s | %.1f s | %.2f× | %.4f |\n\n", one.wall.Seconds(), all.wall.Seconds(), one.wall.Seconds()/all.wall.Seconds(), all.cpu.Seconds()/all.wall.Seconds()/rackSize)
	return nil
}

func moreCases(ctx context.Context, dir string) error {
	r, err := newRack(ctx, dir)
	if err != nil {
		return err
	}
	defer r.close()
	fmt.Printf("Cases of %d steps on %d stand-in Android phones with no latency:\n\n", stepsEach, rackSize)
	fmt.Println("| Cases | Time | For each case | Processor time for each step | Peak memory |\n|---|---|---|---|---|")
	for _, cases := range []int{*size, *size * 10} {
		took, err := r.replay(ctx, cases, "all")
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
