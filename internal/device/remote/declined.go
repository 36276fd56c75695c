package remote

import (
	"errors"

	"github.com/artemis/artemis/internal/w3c"
)

// UnlessDeclined drops the error of a command that answers false when there was nothing to do.
func UnlessDeclined(err error) error {
	if errors.Is(err, w3c.ErrDeclined) {
		return nil
	}
	return err
}
