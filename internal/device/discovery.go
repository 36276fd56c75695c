package device

import "github.com/artemis/artemis/internal/screen"

// Found is a device that a run could be given.
type Found struct {
	ID       string          `json:"id"` // what --device takes
	Platform screen.Platform `json:"platform"`
	Name     string          `json:"name"`
	// Problem says why it cannot be used now, and how to fix that; "" when it can.
	Problem string `json:"problem,omitempty"`
}

// Finding is the state of one link in the chain from this machine to a device's screen.
type Finding struct {
	Link   string `json:"link"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}
