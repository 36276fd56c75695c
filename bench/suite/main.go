// Suite measures runs of many cases: on more phones, at ten times the size, and beside Playwright Test.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"time"
)

var (
	artemis = flag.String("artemis", "bin/artemis", "the binary to measure")
	latency = flag.Duration("latency", 200*time.Millisecond, "of each call to a phone")
	shared  = flag.Int("shared", 96, "how many cases the phones share")
	copies  = flag.Int("copies", 10, "of each of the ten journeys in the browser")
	size    = flag.Int("cases", 600, "the smaller of the two sizes")
	workers = flag.Int("workers", 2, "for both tools, in the browser")
	rounds  = flag.Int("runs", 1, "of each tool, in the browser")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := measure(ctx, flag.Args())
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func measure(ctx context.Context, parts []string) (err error) {
	if *artemis, err = filepath.Abs(*artemis); err != nil {
		return err
	}
	if len(parts) == 0 {
		parts = []string{"phones", "rack", "scale", "playwright"}
	}
	for _, name := range parts {
		part := map[string]func(context.Context, string) error{"phones": morePhones, "rack": costOfPhones, "scale": moreCases, "playwright": besidePlaywright}[name]
		if part == nil {
			return errors.New("the parts are phones, rack, scale and playwright")
		}
		dir, err := os.MkdirTemp("", "artemis-bench-")
		if err == nil {
			err = part(ctx, dir)
		}
		if err != nil {
			return fmt.Errorf("%s, in %s: %w", name, dir, err)
		}
		os.RemoveAll(dir)
	}
	return nil
}

// cost is what one whole process took.
type cost struct {
	wall, cpu   time.Duration
	peakMB      int64
	descriptors int // the most that were seen open
}

// execute keeps the process's standard error in dir, and gives its standard output.
func execute(ctx context.Context, dir string, env []string, program string, args ...string) (cost, []byte, error) {
	log, err := os.Create(filepath.Join(dir, "errors.log"))
	if err != nil {
		return cost{}, nil, err
	}
	defer log.Close()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), log
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	began := time.Now()
	var output bytes.Buffer
	cmd.Stdout = &output
	if err := cmd.Start(); err != nil {
		return cost{}, nil, err
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	var took cost
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-tick:
			took.sample(cmd.Process.Pid)
		case err := <-ended:
			took.wall, took.cpu = time.Since(began), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
			return took, output.Bytes(), err
		}
	}
}

// sample finds nothing but on Linux. What the system says of an ended child's memory would
// count that of this process too.
func (c *cost) sample(pid int) {
	open, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kB int64
	_, _ = fmt.Sscan(peak, &kB)
	c.descriptors, c.peakMB = max(c.descriptors, len(open)), max(c.peakMB, kB>>10)
}

// runFlows wants exactly so many cases, and each a plain pass. Its patience costs a pass nothing.
func runFlows(ctx context.Context, dir string, env []string, cases int, args ...string) (cost, error) {
	took, output, err := execute(ctx, dir, env, *artemis, append([]string{"run", "--json", "--timeout", "60s"}, args...)...)
	var result struct {
		Verdict string
		Cases   []struct{}
	}
	if err := errors.Join(err, json.Unmarshal(output, &result)); err != nil {
		return took, err
	}
	if result.Verdict != "passed" || len(result.Cases) != cases {
		return took, fmt.Errorf("%d cases ran, with the verdict %s", len(result.Cases), result.Verdict)
	}
	return took, nil
}

// copyFlow writes so many copies of a flow and its lock into a folder.
func copyFlow(stem, into string, copies int) error {
	if err := os.MkdirAll(into, 0o700); err != nil {
		return err
	}
	for _, extension := range []string{".yaml", ".lock"} {
		text, err := os.ReadFile(stem + extension)
		for i := 0; i < copies && err == nil; i++ {
			err = os.WriteFile(filepath.Join(into, fmt.Sprintf("%s-%04d%s", filepath.Base(stem), i, extension)), text, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
