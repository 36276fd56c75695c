//go:build unix

package ios

import (
	"os/exec"
	"strconv"
	"syscall"
)

// shield keeps the terminal's Ctrl-C from a program, so that WebDriverAgent lives until the device is put back.
func shield(process *exec.Cmd) { process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// tether interrupts a shielded program if this process is killed before release is called. The
// system then closes the pipe on which a shell is waiting.
func tether(process *exec.Cmd) (release func()) {
	watcher := exec.Command("sh", "-c", `read -r line; kill -s INT -- "-$1"`, "sh", strconv.Itoa(process.Process.Pid))
	shield(watcher)
	if _, err := watcher.StdinPipe(); err != nil || watcher.Start() != nil {
		return func() {} // the program is still stopped by a run that ends in good order
	}
	return func() {
		_ = watcher.Process.Kill() // it may have been killed already
		_ = watcher.Wait()
	}
}
