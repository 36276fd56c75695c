//go:build !windows

package web

import (
	"os"
	"os/exec"
	"syscall"
)

// passPipes also gives the browser a process group of its own, so that Ctrl-C reaches
// only us and the last pictures can still be taken.
func passPipes(cmd *exec.Cmd, commands, replies *os.File) {
	cmd.ExtraFiles = []*os.File{commands, replies}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

func killTree(cmd *exec.Cmd) {
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it may have ended already
}
