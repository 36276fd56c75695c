package trace

import (
	"errors"
	"time"
)

// Unrecorded starts a case that belongs to no run: it is judged and masked like any other,
// and nothing of it is stored. It is for work that is done over and over, such as signing
// in again during a crawl.
func Unrecorded(c Case, secrets *Secrets) *CaseRecorder {
	run := &Run{Version: FormatVersion}
	r := &Recorder{secrets: secrets, run: run, began: time.Now(), album: newAlbum("", run, secrets), err: errors.ErrUnsupported}
	return r.Begin(c)
}
