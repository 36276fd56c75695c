package report

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/artemis/artemis/internal/trace"
)

// TimingsName is the name of the timings in a run's folder.
const TimingsName = "timings.json"

const timingsVersion = 1

// Timings say how long each case takes, for balancing shards.
type Timings struct {
	Version int              `json:"version"`
	MS      map[string]int64 `json:"ms"` // by the case's key
}

// writeTimings leaves out red cases, which stop early or wait out a timeout.
func writeTimings(w io.Writer, run *trace.Run) error {
	timings := Timings{Version: timingsVersion, MS: map[string]int64{}}
	for _, c := range run.Cases {
		if c.Verdict().Green() && c.Key != "" {
			timings.MS[c.Key] = max(timings.MS[c.Key], c.MS, 1)
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(timings)
}

// ParseTimings reads the timings that a run wrote.
func ParseTimings(text []byte) (timings Timings, err error) {
	switch err = json.Unmarshal(text, &timings); {
	case timings.Version > timingsVersion:
		return timings, fmt.Errorf("it has format %d, and this release reads up to %d: upgrade Artemis", timings.Version, timingsVersion)
	case err != nil || timings.Version < 1:
		return timings, fmt.Errorf("it is not the %s of a run", TimingsName)
	}
	return timings, nil
}
