package runs

import (
	"fmt"
	"strings"

	"github.com/artemis/artemis/internal/trace"
)

// CheckWhole refuses a run that is only one of several shards.
func CheckWhole(dir string, run *trace.Run) error { return checkShards([]part{{dir: dir, run: run}}) }

// checkShards refuses parts that are shards unless, for each suite that they were split from, all are there once.
func checkShards(parts []part) error {
	found := map[trace.Shard]string{}
	for _, p := range parts {
		if p.run.Shard == nil {
			continue
		}
		if other, twice := found[*p.run.Shard]; twice {
			return fmt.Errorf("%s and %s are both shard %d/%d", other, p.dir, p.run.Shard.Index, p.run.Shard.Count)
		}
		found[*p.run.Shard] = p.dir
	}
	for _, p := range parts {
		if p.run.Shard == nil {
			continue
		}
		var missing []string
		for wanted := (trace.Shard{Index: 1, Count: p.run.Shard.Count, Split: p.run.Shard.Split}); wanted.Index <= wanted.Count; wanted.Index++ {
			if _, there := found[wanted]; there {
				continue
			}
			for other, dir := range found {
				if other.Index == wanted.Index && other.Count == wanted.Count {
					return fmt.Errorf("%s and %s were split from different flows or timings, so some cases may not have run", p.dir, dir)
				}
			}
			missing = append(missing, fmt.Sprintf("%d/%d", wanted.Index, wanted.Count))
		}
		if len(missing) > 0 {
			return fmt.Errorf("the run is not whole: %s is shard %d/%d, and there is no shard %s", p.dir, p.run.Shard.Index, p.run.Shard.Count, strings.Join(missing, ", "))
		}
	}
	return nil
}
