//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// cost is what one whole process took.
type cost struct {
	CPU    time.Duration
	PeakMB int64
}

func (c cost) String() string {
	if c.CPU < time.Second {
		return fmt.Sprintf("%d ms, %d MB", c.CPU.Milliseconds(), c.PeakMB)
	}
	return fmt.Sprintf("%.1f s, %d MB", c.CPU.Seconds(), c.PeakMB)
}

// runMetered has a fresh copy of this program run the command, since the system counts a
// parent's peak memory towards its child's.
func runMetered(ctx context.Context, dir string, env []string, name string, args []string) (took cost, output string, err error) {
	self, err := os.Executable()
	if err != nil {
		return took, "", err
	}
	var said bytes.Buffer
	cmd := exec.CommandContext(ctx, self, append([]string{"-metered", "-artemis", *artemis, "--", name}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, env, &said
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	figures, err := cmd.Output()
	if err != nil {
		return took, "", fmt.Errorf("%w:\n%.2000s", err, &said)
	}
	err = json.Unmarshal(figures, &took)
	return took, said.String(), err
}

// meter prints the cost of a command. All that the command says goes to standard error.
func meter(ctx context.Context, name string, args []string) error {
	cmd := exec.CommandContext(ctx, *artemis, args...)
	cmd.Stderr = os.Stderr
	input, errIn := cmd.StdinPipe()
	output, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, cmd.Start()); err != nil {
		return err
	}
	s := &server{cmd.Process, input, bufio.NewReader(output)}
	all := commands()
	if talk := all[slices.IndexFunc(all, func(c command) bool { return c.name == name })].talk; talk != nil {
		if err := talk(s); err != nil {
			return errors.Join(err, cmd.Process.Kill())
		}
	}
	_, err := io.Copy(os.Stderr, s.output)
	// Exit code 1 is a verdict, which the command's output is checked for.
	if ended := cmd.Wait(); err != nil || ended != nil && cmd.ProcessState.ExitCode() != 1 {
		return errors.Join(err, ended)
	}
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
	if runtime.GOOS == "darwin" {
		peak >>= 10 // it counts bytes
	}
	return json.NewEncoder(os.Stdout).Encode(cost{cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak})
}

// server is a command that runs until it is told to end.
type server struct {
	process *os.Process
	input   io.WriteCloser
	output  *bufio.Reader
}

func askForMap(s *server) error {
	for _, messages := range []string{
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n" + `{"jsonrpc":"2.0","id":2,"method":"tools/list"}`,
		`{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"map","arguments":{}}}`,
	} {
		_, errAsk := fmt.Fprintln(s.input, messages)
		answer, err := s.output.ReadString('\n')
		if err := errors.Join(errAsk, err); err != nil {
			return err
		}
		fmt.Fprint(os.Stderr, answer)
	}
	return s.input.Close()
}

func askForFlows(s *server) error {
	address, err := s.output.ReadString('\n')
	if err != nil {
		return err
	}
	response, err := http.Post(strings.TrimSpace(address)+"flows", "application/json", strings.NewReader("{}"))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, err = io.Copy(os.Stderr, response.Body)
	return errors.Join(err, s.process.Signal(os.Interrupt))
}
