//go:build !unix

package ios

import "os/exec"

// shield has nothing to do where Xcode does not run.
func shield(*exec.Cmd) {}

func tether(*exec.Cmd) (release func()) { return func() {} }
