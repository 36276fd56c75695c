package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// takesEscapes asks the console to act on escape sequences, which it otherwise prints.
func takesEscapes(terminal *os.File) bool {
	console := windows.Handle(terminal.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
