package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/flow"
)

const schemaFile = "flow.schema.json"

const configTemplate = `# Settings for the flows in this folder and below.

# The app to test, unless a flow or --app names another: a package or bundle id,
# an .apk or .app file, a URL, or {android: ..., ios: ..., web: ...}.
%s

# The model that works out free sentences. Nothing leaves this machine until you name one.
# model: openai/NAME

# How long a step may wait.
# timeout: 10s

# How long something must stay absent, where the app's requests cannot be seen.
# quiet: 1s

# Variables for every flow. Give secrets through -e or the environment instead.
# env: {EMAIL: qa@example.test}

# Variables to keep secret, besides those named like a password, token, secret or key.
# secrets: [CARD_NUMBER]

# Error texts that do not fail a case.
# allow: [ResizeObserver loop]

# Groups of labels that mean the same in your app.
# synonyms: [[Basket, Cart]]

# The language and region to run the app in.
# locale: en-US
`

const firstFlow = `# yaml-language-server: $schema=../` + schemaFile + `
name: The app starts
steps:
  - assert: notBlank
  - screenshot: start
  # Go on with what a person would do and see:
  # - tap: Sign in
  # - Type "qa@example.test" into Email
  # - see: Welcome back
`

// Init starts a project in dir, and gives the files that it made or added to.
// It overwrites nothing. app may be empty.
func Init(dir, app string) (created []string, err error) {
	appLine := "# app: com.example.shop"
	if app != "" {
		appLine = "app: " + strconv.Quote(app)
	}
	for _, file := range []struct{ name, content string }{
		{ConfigFile, fmt.Sprintf(configTemplate, appLine)},
		{"flows/first.yaml", firstFlow},
		{schemaFile, string(flow.Schema())},
	} {
		path := filepath.Join(dir, file.name)
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		if err := WriteFile(path, []byte(file.content)); err != nil {
			return created, err
		}
		created = append(created, path)
	}
	path := filepath.Join(dir, ".gitignore")
	added, err := ignoreRuns(path)
	if added {
		created = append(created, path)
	}
	return created, err
}

// ignoreRuns adds .artemis/ to a .gitignore file that lacks it, and keeps every other byte.
func ignoreRuns(path string) (added bool, err error) {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	text, newline := string(old), "\n"
	for line := range strings.Lines(text) {
		if strings.Trim(line, "/* \r\n\uFEFF") == ".artemis" {
			return false, nil
		}
	}
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += newline
	}
	err = WriteFile(path, []byte(text+".artemis/"+newline))
	return err == nil, err
}
