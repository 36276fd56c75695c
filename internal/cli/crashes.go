package cli

import (
	"fmt"
	"os"

	"github.com/artemis/artemis/internal/devicelog"
)

func (p Process) listCrashes(path string, asJSON bool) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	crashes, err := devicelog.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if asJSON {
		return p.printJSON(map[string]any{"crashes": append([]devicelog.Crash{}, crashes...)})
	}
	if len(crashes) == 0 {
		fmt.Fprintln(p.Stdout, "No crashes.")
	}
	for _, crash := range crashes {
		say(p.Stdout, "%-6s  %s  %s", crash.Kind, crash.Process, crash.Message)
	}
	return nil
}
