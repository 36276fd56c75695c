package apps

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"time"
)

const startLimit = 2 * time.Minute

// server describes an app that is a program with state and a login.
type server struct {
	// prepare sets the program up in the empty folder dir, to listen on addr.
	prepare func(dir, addr string) (*exec.Cmd, error)
	// seed fills it once it answers.
	seed func(ctx context.Context, url string) error
	// reset brings it back to what seed made.
	reset func(ctx context.Context, url string) error
}

func (s server) start(ctx context.Context) (_ *App, err error) {
	addr, err := freeAddress()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "artemis-app-")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			os.RemoveAll(dir)
		}
	}()
	cmd, err := s.prepare(dir, addr)
	if err != nil {
		return nil, err
	}
	var log bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, &log, &log, time.Second
	if err := cmd.Start(); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // killed by stop, or reported with its log below
		cancel()
		close(exited)
	}()
	app := &App{URL: "http://" + addr + "/", Env: map[string]string{"PASSWORD": password}, reset: s.reset, stop: func() {
		_ = cmd.Process.Kill()
		<-exited
		os.RemoveAll(dir)
	}}
	if err = awaitAnswer(ctx, app.URL); err == nil {
		err = s.seed(ctx, app.URL)
	}
	if err != nil {
		app.Stop()
		return nil, fmt.Errorf("%w\n%s", err, &log)
	}
	return app, nil
}

func freeAddress() (string, error) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer l.Close()
	return l.Addr().String(), nil
}

func awaitAnswer(ctx context.Context, url string) error {
	for {
		err := call(ctx, http.MethodGet, url, nil, false)
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("it did not come up: %w", err)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

type object = map[string]any

// call sends a JSON request, as the seeded user if signedIn, and wants a success.
func call(ctx context.Context, method, url string, body object, signedIn bool) error {
	_, err := exchange(ctx, method, url, body, signedIn)
	return err
}

var errNotFound = errors.New("not found")

func exchange(ctx context.Context, method, url string, body object, signedIn bool) ([]byte, error) {
	var payload bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&payload).Encode(body); err != nil {
			return nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, url, &payload)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	if signedIn {
		req.SetBasicAuth(user, password)
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	if resp.StatusCode == http.StatusNotFound {
		return nil, fmt.Errorf("%s %s: %w", method, url, errNotFound)
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("%s %s: %s: %.300s", method, url, resp.Status, answer)
	}
	return answer, err
}
