package android

import (
	"os"
	"testing"

	"github.com/artemis/artemis/internal/project"
)

func TestANewerOrDamagedJournalIsRefusedUntouched(t *testing.T) {
	for content, want := range map[string]string{
		`{"version":2,"changes":"in another form"}`: "newer Artemis",
		`{"version":1,"changes":[{"name":"wifi"}]}`: "damaged",
		`{"version":1,"chan`:                        "damaged",
	} {
		m := newMock(t)
		d := m.launch()
		path := d.journal.path
		must(t, d.Close())
		must(t, project.WriteFile(path, []byte(content)))
		_, err := Open(t.Context(), m.options())
		wantError(t, err, want)
		if kept, _ := os.ReadFile(path); string(kept) != content {
			t.Errorf("%s became %s", content, kept)
		}
	}
}

// The sample stays as it was written, since a run of one release may be killed and the next be of a later one.
func TestAJournalOfFormatOneIsUndone(t *testing.T) {
	sample, err := os.ReadFile("testdata/format1/changes.json")
	must(t, err)
	m := newMock(t)
	d := disturb(t, m)
	must(t, d.lease.Release())
	must(t, project.WriteFile(d.journal.path, sample))
	must(t, m.launch().Close())
	m.wantUntouched()
}
