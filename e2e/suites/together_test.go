package suites

import (
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/history"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
)

// process is Artemis as a program of its own, in the project's folder.
func (r *rack) process(args ...string) *exec.Cmd {
	artemis := exec.CommandContext(r.Context(), os.Args[0], args...)
	artemis.Dir, artemis.Env = r.dir, append(slices.Clone(r.env), asArtemis+"=1")
	return artemis
}

func TestRunsAtOnceShareLocksMapAndHistory(t *testing.T) {
	t.Parallel()
	const runs = 3
	r := newRack(t, runs, "")
	r.write("part.yaml", "steps: [tap: Details]")
	r.writeMany(2, "steps: [use: ../part.yaml, see: Done]")
	var running sync.WaitGroup
	for device := range slices.Chunk(r.devices(), 2) {
		running.Go(func() {
			if shown, err := r.process(append([]string{"run", "flows", "--record"}, device...)...).CombinedOutput(); err != nil {
				t.Errorf("%v:\n%s", err, shown)
			}
		})
	}
	running.Wait()

	if l, err := project.ReadLock(r.path("part.yaml")); err != nil || l.Steps[1].Entries[screen.IOS] == nil {
		t.Errorf("the sub-flow's lock is %+v, %v", l, err)
	}
	store, err := appmap.Open(appmap.Path(r.dir))
	r.must(err)
	defer store.Close()
	apps, err := store.Apps()
	if err != nil || len(apps) != 1 {
		t.Fatalf("the map has %v, %v", apps, err)
	}
	visits, err := store.Map(apps[0]).Visits()
	r.must(err)
	for _, key := range []string{"flows/case-00.yaml", "flows/case-01.yaml"} {
		if past := history.Of(project.Config{Dir: r.dir}).Past(key); len(past) != runs || !visits[key].Whole {
			t.Errorf("%s has the history %v and the visit %+v", key, past, visits[key])
		}
	}
}
