package apps

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha1"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
)

// With no uplinks the registry never asks another one.
const verdaccioConfig = `storage: ./storage
auth: {htpasswd: {file: ./htpasswd}}
uplinks: {}
packages: {'**': {access: $all, publish: $authenticated}}
web: {gravatar: false}
log: {type: stdout, level: error}
logs: [{type: stdout, level: error}]
`

type release struct {
	name, version, description string
	dependencies               map[string]string
}

func startVerdaccio(ctx context.Context, version string) (*App, error) {
	home, err := NPM(ctx, "verdaccio", version)
	if err != nil {
		return nil, err
	}
	return server{
		prepare: func(dir, addr string) (*exec.Cmd, error) {
			config := filepath.Join(dir, "config.yaml")
			cmd := exec.Command("node", filepath.Join(home, "bin", "verdaccio"), "--config", config, "--listen", addr)
			return cmd, os.WriteFile(config, []byte(verdaccioConfig), 0o600)
		},
		seed: seedVerdaccio,
	}.start(ctx)
}

func seedVerdaccio(ctx context.Context, url string) error {
	account := object{"name": user, "password": password, "email": email}
	if err := call(ctx, http.MethodPut, url+"-/user/org.couchdb.user:"+user, account, false); err != nil {
		return err
	}
	for _, r := range []release{
		{"acme-cart", "1.0.0", "A shopping cart", nil},
		{"acme-cart", "1.1.0", "A shopping cart", map[string]string{"acme-money": "^2.0.0"}},
		{"acme-dates", "0.3.0", "Delivery dates", nil},
		{"acme-forms", "3.2.1", "Address forms", nil},
		{"acme-money", "2.0.0", "Prices and rounding", nil},
		{"acme-search", "1.4.0", "Product search", nil},
		{"acme-stock", "2.1.0", "Stock levels", nil},
		{"acme-themes", "0.9.0", "Colours and fonts", nil},
		{"acme-zones", "4.0.2", "Shipping zones", nil},
	} {
		if err := r.publish(ctx, url); err != nil {
			return err
		}
	}
	return nil
}

// publish sends what `npm publish` would.
func (r release) publish(ctx context.Context, url string) error {
	readme := fmt.Sprintf("# About %s\n\n%s for the Acme shop.\n", r.name, r.description)
	manifest := object{
		"name": r.name, "version": r.version, "description": r.description, "license": "MIT",
		"author": object{"name": user, "email": email}, "readme": readme,
	}
	if r.dependencies != nil {
		manifest["dependencies"] = r.dependencies
	}
	archive, err := tarball(manifest)
	if err != nil {
		return err
	}
	file := r.name + "-" + r.version + ".tgz"
	manifest["dist"] = object{"tarball": url + r.name + "/-/" + file, "shasum": fmt.Sprintf("%x", sha1.Sum(archive))}
	return call(ctx, http.MethodPut, url+r.name, object{
		"_id": r.name, "name": r.name, "readme": readme,
		"dist-tags":    object{"latest": r.version},
		"versions":     object{r.version: manifest},
		"_attachments": object{file: object{"content_type": "application/octet-stream", "data": archive, "length": len(archive)}},
	}, true)
}

// tarball packs a package that holds only its manifest.
func tarball(manifest object) ([]byte, error) {
	content, err := json.Marshal(manifest)
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	if err := files.WriteHeader(&tar.Header{Name: "package/package.json", Mode: 0o644, Size: int64(len(content))}); err != nil {
		return nil, err
	}
	_, err = files.Write(content)
	err = errors.Join(err, files.Close(), zipped.Close())
	return archive.Bytes(), err
}
