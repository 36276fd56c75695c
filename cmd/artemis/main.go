// Artemis tests mobile apps from cases in plain English or Chinese.
package main

import (
	"os"

	"github.com/artemis/artemis/internal/cli"
)

func main() { os.Exit(cli.Main(cli.ThisProcess())) }
