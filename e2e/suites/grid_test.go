//go:build grid

package suites

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/artemis/artemis/internal/testenv"
)

// grid is a real Selenium Grid with two nodes.
type grid struct {
	url   string
	nodes []string // their process ids
}

func startGrid(t *testing.T) (g grid) {
	script := exec.Command(filepath.Join(testenv.Root(), "scripts", "grid.sh"))
	script.Env, script.Stderr = append(os.Environ(), fmt.Sprint("PORT=", 20000+rand.IntN(10000))), os.Stderr
	// A node that is killed leaves its browser behind, in this group.
	script.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, err := script.StdoutPipe()
	if err == nil {
		err = script.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-script.Process.Pid, syscall.SIGTERM)
		_ = script.Wait()
	})
	for lines := bufio.NewScanner(output); lines.Scan(); {
		switch words := strings.Fields(lines.Text()); {
		case strings.HasPrefix(words[0], "node-"):
			g.nodes = append(g.nodes, words[3])
		case words[0] == "The":
			g.url = words[4]
			return g
		}
	}
	t.Fatal("the Grid did not start")
	return g
}

// sessionsAt counts those of a node.
func sessionsAt(t *testing.T, node string) (n int) {
	response, err := http.Get(node + "/status")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var status struct {
		Value struct {
			Node struct{ Slots []struct{ Session any } }
		}
	}
	if text, _ := io.ReadAll(response.Body); json.Unmarshal(text, &status) != nil || len(status.Value.Node.Slots) == 0 {
		t.Fatalf("the node's status is %s", text)
	}
	for _, slot := range status.Value.Node.Slots {
		if slot.Session != nil {
			n++
		}
	}
	return n
}

func (g grid) node(i int) string {
	var port int
	_, _ = fmt.Sscanf(g.url, "http://127.0.0.1:%d", &port)
	return fmt.Sprint("http://127.0.0.1:", port+3+i)
}

func TestASuiteRunsThroughAGridThatLosesANode(t *testing.T) {
	s, g := newSite(t), startGrid(t)
	settings := "app: %s\ndevices: {grid: {url: %s, capabilities: {browserName: chrome}, sessions: %d}}"
	r := newRack(t, 0, fmt.Sprintf(settings, s.url, g.url, 3))
	r.writeMany(8, passes)

	// The third session waits in the Grid's queue.
	expectEachOnce(t, r.run(0, "8 passed", "--device", "grid"), 8)
	if left := sessionsAt(t, g.node(0)) + sessionsAt(t, g.node(1)); left > 0 {
		t.Errorf("%d sessions are left", left)
	}

	r.write("artemis.yaml", fmt.Sprintf(settings, s.url, g.url, 2))
	s.visits.Store(0)
	s.onVisit = func(n int32) {
		if n == 4 {
			killAll(g.nodes[0])
		}
	}
	expectEachOnce(t, r.run(0, "", "--device", "grid"), 8)
	if left := sessionsAt(t, g.node(1)); left > 0 {
		t.Errorf("%d sessions are left", left)
	}
}
