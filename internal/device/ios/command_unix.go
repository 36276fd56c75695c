//go:build unix

package ios

import (
	"os/exec"
	"syscall"
)

// shield keeps the terminal's Ctrl-C from a program, so that WebDriverAgent lives until the device is put back.
func shield(process *exec.Cmd) { process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
