package loop

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/history"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/testenv"
	"github.com/artemis/artemis/internal/trace"
)

var newSample = flag.String("sample", "", "keep what this version stores under this name in testdata/stored")

// A sample is a project as one version left it, with .artemis as "state". It never changes afterwards.
func samplesDir() string { return filepath.Join(testenv.Root(), "e2e", "loop", "testdata", "stored") }

var (
	sampleBuild   = firstBuild.with(layout{"Home": {"Account", "Help", "Sync>!"}})
	sampleChanged = sampleBuild.with(ordersMoved).with(layout{"Home": {"Account", "Help centre>Help", "Sync>!"}})
)

const sampleCrawl = "explore --deny Privacy --out crawled --json --device "

func (s *shop) keepSample(name string) {
	s.install(sampleBuild)
	s.do(sampleCrawl+s.device+" --actions 14", 1)
	s.write("flows/help.yaml", "tags: [smoke]\nsteps:\n  - Tap Help\n  - see: 关于\n")
	s.write("flows/orders.yaml", "steps:\n  - tap: Account\n  - tap: Orders\n  - assert: {screen: Orders}\n")
	s.write("flows/route.yaml", "steps:\n  - Go to Settings\n  - looksLike: settings\n")
	s.run("flows", 3)
	s.do("accept", 0)
	s.run("flows", 0)
	s.install(sampleChanged)
	s.same(s.run("flows --repair --timeout 3 --out changed", 3), "help=healed orders=review route=passed")
	s.write("map.json", s.do("map --json", 0))

	for _, unread := range []string{".artemis/runs", "changed/" + report.PageName, "crawled/" + report.PageName} {
		s.must(os.RemoveAll(unread))
	}
	s.must(os.Rename(".artemis", "state"))
	s.must(os.CopyFS(filepath.Join(samplesDir(), name), os.DirFS(".")))
}

func TestWhatEachVersionStoredOpensWhole(t *testing.T) {
	if *newSample != "" {
		newShop(t, "").keepSample(*newSample)
	}
	samples, err := os.ReadDir(samplesDir())
	if len(samples) == 0 {
		t.Fatal("there are no samples:", err)
	}
	for _, sample := range samples {
		t.Run(sample.Name(), func(t *testing.T) {
			s := newShop(t, "")
			s.must(os.Remove(project.ConfigFile))
			s.must(os.CopyFS(".", os.DirFS(filepath.Join(samplesDir(), sample.Name()))))
			s.must(os.Rename("state", ".artemis"))
			s.readsWhole()
			s.worksOn()
		})
	}
}

// readsWhole checks that each file, read and written again, still holds all that it held.
func (s *shop) readsWhole() {
	for _, name := range []string{"help", "orders", "route"} {
		l, err := project.ReadLock("flows/" + name + ".yaml")
		s.holdsAll("flows/"+name+".lock", l, err)
	}
	timings, err := report.ParseTimings([]byte(s.read("changed/" + report.TimingsName)))
	s.holdsAll("changed/"+report.TimingsName, timings, err)
	proposals, err := review.Load("changed")
	s.holdsAll("changed/"+review.FileName, map[string]any{"proposals": proposals}, err)
	explored, err := trace.ReadExploration("crawled")
	s.holdsAll("crawled/"+trace.ExplorationFile, explored, err)
	var crawl struct {
		Deny  []string      `json:"deny"`
		State explore.State `json:"state"`
	}
	err = json.Unmarshal([]byte(s.read("crawled/crawl.json")), &crawl)
	s.holdsAll("crawled/crawl.json", crawl, err)
	s.holdsAll("map.json", json.RawMessage(s.do("map --json", 0)), nil)

	for _, dir := range []string{"changed", "crawled"} {
		run, err := trace.Read(dir)
		s.must(err)
		again := s.TempDir()
		_, err = trace.Save(again, run, run.WholeCases())
		s.must(err)
		s.compare(dir, s.decode(asList(s.read(dir+"/"+trace.FileName))), s.decode(asList(s.read(filepath.Join(again, trace.FileName)))))
	}
	past := history.Of(project.Config{Dir: "."}).Past("flows/help.yaml")
	if len(past) != 3 || past[2].Verdict != trace.Healed || past[2].MS == 0 || past[2].Platform != "ios" {
		s.Errorf("the history is %+v", past)
	}
}

// worksOn uses each file for what it is kept for.
func (s *shop) worksOn() {
	recorded := s.read("flows/help.lock") + s.read("flows/orders.lock") + s.read("flows/route.lock")
	s.install(sampleBuild)
	s.same(s.run("flows --strict", 0), "help=passed orders=passed route=passed")
	s.same(s.read("flows/help.lock")+s.read("flows/orders.lock")+s.read("flows/route.lock"), recorded)
	s.do(sampleCrawl+s.device+" --resume crawled --actions 16", 1, `"actions": 16`)

	s.do("report changed --exit-code", 3)
	s.do("accept changed", 0)
	s.install(sampleChanged)
	s.same(s.run("flows --strict --frozen", 0), "help=passed orders=passed route=passed")
}

func asList(lines string) string {
	return "[" + strings.ReplaceAll(strings.TrimSpace(lines), "\n", ",") + "]"
}

func (s *shop) decode(text string) (value any) {
	s.must(json.Unmarshal([]byte(text), &value))
	return value
}

func (s *shop) holdsAll(path string, read any, err error) {
	s.must(err)
	again, err := json.Marshal(read)
	s.must(err)
	s.compare(path, s.decode(s.read(path)), s.decode(string(again)))
}

// compare lets a later version add fields, and raise the format's number.
func (s *shop) compare(place string, stored, now any) {
	switch stored := stored.(type) {
	case map[string]any:
		now, _ := now.(map[string]any)
		for key, value := range stored {
			if key != "version" {
				s.compare(place+"."+key, value, now[key])
			}
		}
	case []any:
		now, _ := now.([]any)
		if len(now) != len(stored) {
			s.Fatalf("%s had %d items, and now has %d", place, len(stored), len(now))
		}
		for i := range stored {
			s.compare(fmt.Sprintf("%s[%d]", place, i), stored[i], now[i])
		}
	case nil:
	default:
		if stored != now {
			s.Errorf("%s was %v, and is now %v", place, stored, now)
		}
	}
}
