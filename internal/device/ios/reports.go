package ios

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/devicelog"
)

// reports reads the crash reports that macOS writes for one simulator's apps.
type reports struct {
	dir, udid string
	since     time.Time
	done      map[string]bool // the files that are old, or have been read
}

// begin sets aside the reports that exist before a launch.
func (r *reports) begin(home, udid string) {
	*r = reports{filepath.Join(home, "Library", "Logs", "DiagnosticReports"), udid, time.Now().Truncate(time.Second), map[string]bool{}}
	files, _ := os.ReadDir(r.dir) // collect tells of a folder that cannot be read
	for _, file := range files {
		r.done[file.Name()] = true
	}
}

// collect gives the app's new crashes. A report is written a moment after the death.
func (r *reports) collect(ctx context.Context, bundle string, dead bool) (events []device.Event, err error) {
	_, err = remote.Poll(ctx, remote.Moment, func() (bool, error) {
		events, err = r.scan(bundle)
		return len(events) > 0 || !dead, err
	})
	return events, err
}

func (r *reports) scan(bundle string) (events []device.Event, err error) {
	files, err := os.ReadDir(r.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, file := range files {
		if extension := filepath.Ext(file.Name()); r.done[file.Name()] || extension != ".ips" && extension != ".crash" {
			continue
		}
		// A file that is unreadable or half written is tried again. Another simulator may run the same app.
		data, err := os.ReadFile(filepath.Join(r.dir, file.Name()))
		if err != nil || !bytes.Contains(data, []byte(r.udid)) {
			continue
		}
		crashes, _ := devicelog.Read(bytes.NewReader(data))
		r.done[file.Name()] = len(crashes) > 0
		for _, crash := range crashes {
			if crash.Of(bundle) && (crash.Time.IsZero() || !crash.Time.Before(r.since)) {
				events = append(events, remote.Event(crash))
			}
		}
	}
	return events, err
}
