package artemis_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/artemis/artemis"
)

// counter is a web app with one button.
func counter() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><meta name="viewport" content="width=device-width">
			<p id="count">0</p><button onclick="count.textContent++">Add one</button>`)
	}))
}

func ExampleLaunch() {
	server := counter()
	defer server.Close()
	out, _ := os.MkdirTemp("", "run-")
	defer os.RemoveAll(out)

	ctx := context.Background()
	app, err := artemis.Launch(ctx, artemis.Options{App: server.URL, Out: out})
	if err != nil {
		log.Panic(err)
	}
	if err := app.Do(ctx, "Tap Add one", "tap: Add one", "read: {from: {id: count}, as: COUNT}"); err != nil {
		log.Print(err)
	}
	count, _ := app.Variable("COUNT")
	result, err := app.Close()
	fmt.Println(count, result.Verdict, err)
	// Output: 2 passed <nil>
}

func ExampleRun() {
	server := counter()
	defer server.Close()
	dir, _ := os.MkdirTemp("", "flows-")
	defer os.RemoveAll(dir)
	flow := "name: The counter counts\nsteps:\n  - tap: Add one\n  - see: 1\n"
	if err := os.WriteFile(filepath.Join(dir, "count.yaml"), []byte(flow), 0o600); err != nil {
		log.Panic(err)
	}

	result, err := artemis.Run(context.Background(), artemis.Options{App: server.URL, Out: filepath.Join(dir, ".run")}, dir)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(result.Cases[0].Name+":", result.Verdict)
	// Output: The counter counts: passed
}
