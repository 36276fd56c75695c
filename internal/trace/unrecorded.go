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
	r := &Recorder{secrets: secrets, began: time.Now(), album: newAlbum("", run, secrets), unmasked: map[int]event{}}
	r.journal = &journal{builder: builder{run: run}, err: errors.ErrUnsupported}
	return r.Begin(c)
}
