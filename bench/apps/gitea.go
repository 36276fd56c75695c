package apps

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
)

const giteaConfig = `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = %[1]s
HTTP_PORT = %[2]s
ROOT_URL = http://%[1]s:%[2]s/
PUBLIC_URL_DETECTION = auto
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`

func startGitea(ctx context.Context, version string) (*App, error) {
	program, err := conda(ctx, "gitea", version)
	if err != nil {
		return nil, err
	}
	return server{
		prepare: func(dir, addr string) (*exec.Cmd, error) { return prepareGitea(ctx, program, dir, addr) },
		seed:    seedGitea,
		reset:   resetGitea,
	}.start(ctx)
}

// prepareGitea makes the database and the first user, which the HTTP API cannot.
func prepareGitea(ctx context.Context, program, dir, addr string) (*exec.Cmd, error) {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, err
	}
	config := filepath.Join(dir, "app.ini")
	if err := os.WriteFile(config, fmt.Appendf(nil, giteaConfig, host, port), 0o600); err != nil {
		return nil, err
	}
	gitea := func(ctx context.Context, args ...string) *exec.Cmd {
		return exec.CommandContext(ctx, program, append([]string{"--work-path", dir, "--config", config}, args...)...)
	}
	for _, args := range [][]string{
		{"migrate"},
		{"admin", "user", "create", "--username", user, "--password", password, "--email", email, "--must-change-password=false"},
	} {
		if out, err := gitea(ctx, args...).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("gitea %s: %w\n%s", args[0], err, out)
		}
	}
	return gitea(context.WithoutCancel(ctx), "web"), nil
}

// resetGitea also forgets the user's language, which Gitea takes from the browser at a sign-in.
func resetGitea(ctx context.Context, url string) error {
	listing, err := exchange(ctx, http.MethodGet, url+"api/v1/user/repos", nil, true)
	if err != nil {
		return err
	}
	var repositories []struct {
		Path string `json:"full_name"`
	}
	if err := json.Unmarshal(listing, &repositories); err != nil {
		return err
	}
	for _, repository := range repositories {
		if err := call(ctx, http.MethodDelete, url+"api/v1/repos/"+repository.Path, nil, true); err != nil {
			return err
		}
	}
	if err := call(ctx, http.MethodPatch, url+"api/v1/user/settings", object{"language": ""}, true); err != nil {
		return err
	}
	return seedGitea(ctx, url)
}

func seedGitea(ctx context.Context, url string) error {
	const repo = "repos/" + user + "/shop/"
	for _, post := range []struct {
		path string
		body object
	}{
		{"user/repos", object{"name": "shop", "description": "The Acme shop", "auto_init": true, "readme": "Default"}},
		{repo + "labels", object{"name": "bug", "color": "#d73a4a"}},
		{repo + "labels", object{"name": "idea", "color": "#0e8a16"}},
		{repo + "issues", object{"title": "Cart total is wrong", "body": "Two pears cost as much as three."}},
		{repo + "issues", object{"title": "Add a dark theme", "body": "The shop is too bright at night."}},
		{repo + "issues", object{"title": "Search ignores accents", "body": "Creme does not find crème."}},
		{repo + "issues/1/labels", object{"labels": []string{"bug"}}},
		{repo + "issues/2/labels", object{"labels": []string{"idea"}}},
	} {
		if err := call(ctx, http.MethodPost, url+"api/v1/"+post.path, post.body, true); err != nil {
			return err
		}
	}
	return nil
}
