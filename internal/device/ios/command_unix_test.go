//go:build unix

package ios

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"testing"
	"time"
)

func TestAnEndlessProgramEndsWhenItsRunIsKilled(t *testing.T) {
	const asRun = "IOS_TEST_AS_RUN"
	if os.Getenv(asRun) != "" {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt) // as a run does; a background job's children would ignore it
		// The program inherits the pipe that is open as file 3. It says so once its watcher has started.
		const program = `until [ "$(pgrep -P $PPID | wc -l)" -gt 1 ]; do sleep 0.01; done; echo started >&3; exec sleep 100`
		_, err := run(t.Context(), Command{Endless: true, Args: []string{"sh", "-c", program}})
		t.Fatal(err)
	}
	if _, err := exec.LookPath("pgrep"); err != nil {
		t.Skip("skipped: there is no pgrep")
	}
	reading, writing, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reading.Close()
	killed := exec.Command(os.Args[0], "-test.run", t.Name())
	killed.Env, killed.ExtraFiles = append(os.Environ(), asRun+"=1"), []*os.File{writing}
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	writing.Close()
	said := bufio.NewReader(reading)
	if _, err := said.ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	_ = killed.Process.Kill()
	_ = killed.Wait()
	_ = reading.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(said); err != nil {
		t.Errorf("the program still holds the pipe: %v", err)
	}
}
