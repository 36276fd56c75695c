package web

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// passPipes also gives the browser a process group of its own, so that Ctrl-C reaches
// only us and the last pictures can still be taken.
func passPipes(cmd *exec.Cmd, commands, replies *os.File) {
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", commands.Fd(), replies.Fd()))
	cmd.SysProcAttr = &syscall.SysProcAttr{
		AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(commands.Fd()), syscall.Handle(replies.Fd())},
		CreationFlags:              syscall.CREATE_NEW_PROCESS_GROUP,
	}
}

func killTree(cmd *exec.Cmd) {
	_ = cmd.Process.Kill() // it may have ended already; its children end with it
}
