//go:build unix

// Commands measures the processor time and peak memory of each command that needs no browser,
// on generated inputs of the usual size, and of ten and a hundred times that.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
)

var (
	artemis = flag.String("artemis", "bin/artemis", "the binary to measure")
	rounds  = flag.Int("runs", 5, "of each command at the usual size; larger sizes run once")
	largest = flag.Int("largest", 100, "leave out the sizes above this many times the usual")
	keep    = flag.Bool("keep", false, "keep the inputs, and say where they are")
	metered = flag.Bool("metered", false, "for the benchmark's own use: see meter.go")
)

var scales = []int{1, 10, 100}

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	if *metered {
		err = meter(ctx, flag.Arg(0), flag.Args()[1:])
	} else {
		err = measure(ctx, flag.Args())
	}
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// measure prints a row for each command whose name starts with one of the prefixes, or for all.
func measure(ctx context.Context, prefixes []string) (err error) {
	if *artemis, err = filepath.Abs(*artemis); err != nil {
		return err
	}
	chosen := slices.DeleteFunc(commands(), func(c command) bool {
		return len(prefixes) > 0 && !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(c.name, prefix) })
	})
	if len(chosen) == 0 {
		return errors.New("no command has such a name")
	}
	s, err := newSeed(ctx)
	if err != nil {
		return err
	}
	defer s.Close()

	fmt.Println("| Command | Usual input | Usual | ×10 | ×100 |\n|---|---|---|---|---|")
	for _, c := range chosen {
		cells := make([]string, len(scales))
		for i, scale := range scales {
			if scale > *largest || scale > 1 && c.usual == 0 {
				break
			}
			took, err := s.median(ctx, c, scale)
			if err != nil {
				return fmt.Errorf("%s at ×%d: %w", c.name, scale, err)
			}
			cells[i] = took.String()
		}
		fmt.Printf("| `%s` | %s | %s |\n", c.name, c.input(), strings.Join(cells, " | "))
	}
	return nil
}

func (s *seed) median(ctx context.Context, c command, scale int) (cost, error) {
	costs := make([]cost, 1)
	if scale == 1 {
		costs = make([]cost, max(1, *rounds))
	}
	for i := range costs {
		var err error
		if costs[i], err = s.once(ctx, c, c.usual*scale); err != nil {
			return cost{}, err
		}
	}
	slices.SortFunc(costs, func(a, b cost) int { return int(a.CPU - b.CPU) })
	return costs[len(costs)/2], nil
}

// once runs a command in a new project, and wants it to say that it did all of its work.
func (s *seed) once(ctx context.Context, c command, size int) (cost, error) {
	dir, err := os.MkdirTemp("", "artemis-bench-")
	if err != nil {
		return cost{}, err
	}
	if *keep {
		fmt.Fprintln(os.Stderr, c.name, size, dir)
	} else {
		defer os.RemoveAll(dir)
	}
	for _, generate := range c.inputs {
		if err := generate(s, dir, size); err != nil {
			return cost{}, err
		}
	}
	args := strings.Fields(c.args)
	if c.onPhone {
		args = append(args, s.Args()...)
	}
	took, output, err := runMetered(ctx, dir, s.Env, c.name, args)
	if wanted := strings.ReplaceAll(c.says, "#", fmt.Sprint(size)); err == nil && !strings.Contains(output, wanted) {
		err = fmt.Errorf("it did not say %q:\n%.2000s", wanted, output)
	}
	return took, err
}
