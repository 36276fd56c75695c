package android

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/project"
)

const (
	serverNPMPackage = "appium-uiautomator2-server"
	serverVersion    = "10.6.6"
	serverPackage    = "io.appium.uiautomator2.server"
	runnerPackage    = serverPackage + ".test"
	runner           = runnerPackage + "/androidx.test.runner.AndroidJUnitRunner"
	serverAPI        = 26

	serverVariable = "ARTEMIS_ANDROID_SERVER"
	filesFix       = "Use a release build, install npm, or set " + serverVariable + " to a folder with the two .apk files of " + serverNPMPackage + " " + serverVersion

	fetchTime  = 2 * time.Minute
	largestAPK = 64 << 20
)

// serverAPKs are pinned here and in scripts/android-server.sh.
var serverAPKs = [...]struct{ app, file, sha256 string }{
	{serverPackage, "appium-uiautomator2-server-v" + serverVersion + ".apk", "8ff760a2a86b487f53090fbdcd5b0360e67d02bb811887d527a9557b0d59c80d"},
	{runnerPackage, "appium-uiautomator2-server-debug-androidTest.apk", "e6f729287d72351388fd66597c35b69988b9091a7011954bf92a55d416cb1e1c"},
}

// noServer is a reason to use the fallback.
type noServer struct{ *problem }

// installServer leaves the pinned server on the device, or gives a noServer.
func installServer(ctx context.Context, sh shell, api int, options Options) error {
	if strings.EqualFold(options.Getenv(serverVariable), "off") {
		return noServer{&problem{serverVariable + " is off", "Unset it to use the UiAutomator2 server"}}
	}
	if api < serverAPI {
		return noServer{&problem{"The UiAutomator2 server needs Android 8", "Use a newer device"}}
	}
	about, err := sh.read(ctx, "dumpsys", "package", serverPackage)
	if err != nil {
		return err
	}
	registered := func() (bool, error) {
		list, err := sh.read(ctx, "pm", "list", "instrumentation")
		return strings.Contains(list, runner), err
	}
	if ok, err := registered(); err != nil || ok && capture(`versionName=(\S+)`, about) == serverVersion {
		return err
	}
	apks, err := serverFiles(ctx, options)
	if err != nil {
		return err
	}
	for i, apk := range serverAPKs {
		// Another version may be newer, or signed with another key. It holds no data.
		if _, err := sh.once(ctx, "pm", "uninstall", apk.app); err != nil {
			return err
		}
		err := sh.install(ctx, apk.app, bytes.NewReader(apks[i]), int64(len(apks[i])))
		if refused, ok := errors.AsType[*problem](err); ok {
			return noServer{refused}
		} else if err != nil {
			return err
		}
	}
	_, err = remote.Poll(ctx, serverStartTime, registered)
	return err
}

// serverFiles gives the content of serverAPKs: from the user's folder, this program, the cache or npm.
func serverFiles(ctx context.Context, options Options) ([][]byte, error) {
	if folder := options.Getenv(serverVariable); folder != "" {
		apks, err := readAPKs(os.DirFS(folder))
		if err != nil {
			return nil, &problem{fmt.Sprintf("%s names %s, but %v", serverVariable, folder, err),
				"Put the two .apk files of " + serverNPMPackage + " " + serverVersion + " there, or unset it"}
		}
		return apks, nil
	}
	if built := embeddedServer(); built != nil {
		return readAPKs(built)
	}
	cache := filepath.Join(options.CacheDir, "android", "server-"+serverVersion)
	if apks, err := readAPKs(os.DirFS(cache)); err == nil {
		return apks, nil
	}
	err := fetchAPKs(ctx, cache, options.Getenv("PATH"))
	var apks [][]byte
	if err == nil {
		apks, err = readAPKs(os.DirFS(cache))
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if err != nil {
		return nil, noServer{&problem{"This build does not hold the UiAutomator2 server, and " + err.Error(), filesFix}}
	}
	return apks, nil
}

func readAPKs(folder fs.FS) ([][]byte, error) {
	var apks [][]byte
	for _, apk := range serverAPKs {
		data, err := fs.ReadFile(folder, apk.file)
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read", apk.file)
		}
		if fmt.Sprintf("%x", sha256.Sum256(data)) != apk.sha256 {
			return nil, fmt.Errorf("%s has the wrong checksum", apk.file)
		}
		apks = append(apks, data)
	}
	return apks, nil
}

// fetchAPKs has npm download the package, so that the user's registry and proxy apply. None of its scripts run.
func fetchAPKs(ctx context.Context, folder, searchPath string) error {
	var npm string
	for _, dir := range filepath.SplitList(searchPath) {
		if found, err := exec.LookPath(filepath.Join(dir, "npm")); err == nil && filepath.IsAbs(found) && npm == "" {
			npm = found
		}
	}
	if npm == "" {
		return errors.New("npm is not installed")
	}
	scratch, err := os.MkdirTemp("", "artemis-npm-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	ctx, cancel := context.WithTimeout(ctx, fetchTime)
	defer cancel()
	pack := exec.CommandContext(ctx, npm, "pack", "--ignore-scripts", "--silent", serverNPMPackage+"@"+serverVersion)
	pack.Dir = scratch
	if err := pack.Run(); err != nil { // its output is left out, since a registry's address may hold a token
		return fmt.Errorf("`npm pack %s@%s` failed (%w)", serverNPMPackage, serverVersion, err)
	}
	return unpackAPKs(filepath.Join(scratch, serverNPMPackage+"-"+serverVersion+".tgz"), folder)
}

func unpackAPKs(tarball, folder string) error {
	file, err := os.Open(tarball)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for archive := tar.NewReader(unzipped); ; {
		entry, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for _, apk := range serverAPKs {
			if path.Base(entry.Name) != apk.file {
				continue
			}
			data, err := io.ReadAll(io.LimitReader(archive, largestAPK))
			if err != nil {
				return err
			}
			if err := project.WriteFile(filepath.Join(folder, apk.file), data); err != nil {
				return err
			}
		}
	}
}
