// Package runner runs one flow: its variables, sub-flows, loops, conditions and hooks,
// replaying from the lock what was worked out before.
package runner

import "errors"

// ErrRefused is wrapped by the error of a proposed step that was not run.
var ErrRefused = errors.New("the step was refused")
