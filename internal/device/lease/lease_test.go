package lease

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const holdVariable = "LEASE_TEST_HOLD"

func TestMain(m *testing.M) {
	dir := os.Getenv(holdVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	held, err := Acquire(dir, "10.0.0.7:5555")
	fmt.Println(err)
	_, _ = io.Copy(io.Discard, os.Stdin)
	_ = held.Release()
}

func TestAKillReleasesTheDevice(t *testing.T) {
	dir := t.TempDir()
	holder := exec.CommandContext(t.Context(), os.Args[0])
	holder.Env = append(os.Environ(), holdVariable+"="+dir)
	_, inErr := holder.StdinPipe()
	said, outErr := holder.StdoutPipe()
	if err := errors.Join(inErr, outErr, holder.Start()); err != nil {
		t.Fatal(err)
	}
	if line, _ := bufio.NewReader(said).ReadString('\n'); line != "<nil>\n" {
		t.Fatalf("the holder said %q", line)
	}
	_, err := Acquire(dir, "10.0.0.7:5555")
	if !errors.Is(err, ErrHeld) || !strings.Contains(err.Error(), fmt.Sprint("process ", holder.Process.Pid)) {
		t.Errorf("got %v", err)
	}
	if err := holder.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = holder.Wait()
	acquire(t, dir, "10.0.0.7:5555")
}

func TestOneRunAtATimeWithinAProcess(t *testing.T) {
	dir := t.TempDir()
	first := acquire(t, dir, "a/../b")
	acquire(t, dir, "b")
	if _, err := Acquire(dir, "a/../b"); !errors.Is(err, ErrHeld) {
		t.Errorf("got %v", err)
	}
	if err := first.Release(); err != nil {
		t.Fatal(err)
	}
	acquire(t, dir, "a/../b")
}

func acquire(t *testing.T, dir, id string) *Lease {
	t.Helper()
	held, err := Acquire(dir, id)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := held.Release(); err != nil {
			t.Error(err)
		}
	})
	return held
}
