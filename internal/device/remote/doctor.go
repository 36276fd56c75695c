package remote

import (
	"context"
	"errors"
	"fmt"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/lease"
)

// Findings collects the links that a doctor checks.
type Findings []device.Finding

// Note adds a link, sound with the detail or broken with the error and its fix, and reports whether it is sound.
func (f *Findings) Note(link, detail string, err error, fix string) bool {
	finding := device.Finding{Link: link, OK: true, Detail: detail}
	if err != nil {
		finding = device.Finding{Link: link, Detail: err.Error(), Fix: fix}
	}
	*f = append(*f, finding)
	return finding.OK
}

// NoteOpen adds the link that a device failed to open at. The fix does not apply to one that is merely in use.
func (f *Findings) NoteOpen(link string, err error, fix string) {
	if errors.Is(err, lease.ErrHeld) {
		link, fix = "lease", "Wait for that run to end."
	}
	f.Note(link, "", err, fix)
}

// NoteScreen checks the last links of an open device, and closes it.
func (f *Findings) NoteScreen(ctx context.Context, phone device.Device) {
	const fix = "Wake and unlock the device, and stop any other automation client."
	var size string
	tree, err := phone.Tree(ctx)
	if err == nil {
		size = fmt.Sprintf("%d×%d, with %q in front", tree.Size.X, tree.Size.Y, tree.App)
	}
	f.Note("screen", size, err, fix)
	picture, err := phone.Screenshot(ctx)
	f.Note("screenshot", fmt.Sprintf("%d bytes", len(picture)), err, fix)
	if err := phone.Close(); err != nil {
		f.Note("end of session", "", err, "End the session on the server.")
	}
}
