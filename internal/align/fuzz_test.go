package align

import (
	"encoding/json"
	"testing"

	"github.com/artemis/artemis/internal/lock"
)

// People edit and merge locks, so an entry may hold anything.
func FuzzFind(f *testing.F) {
	old, target := page("heading:Shop|*Pears>Remove#rm|Plums>Remove#rm|input:City#city|Help")
	now, _ := page("heading:Shop|Plums>Delete#del|Pears>Delete#del|input:Town|link:Help centre")
	asked := request(f, old, target, now)
	recorded, _ := json.Marshal(asked.Recorded)
	f.Add(recorded)
	f.Fuzz(func(t *testing.T, entry []byte) {
		if asked.Recorded = new(lock.Entry); json.Unmarshal(entry, asked.Recorded) != nil {
			return
		}
		if m := Find(asked); m.Element != nil && m.Band == Unsure || m.Why == "" {
			t.Errorf("%+v", m)
		}
	})
}
