//go:build exports

package export_test

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/export"
	"github.com/artemis/artemis/internal/project"
)

// It needs a Maven that reaches Google's repository. Robolectric's build of Android stands in for the SDK's android.jar.
func TestAUIAutomatorExportCompiles(t *testing.T) {
	config := project.Config{Dir: t.TempDir()}
	library := "version: 1\ncode: {uiautomator/android: {do_stop: 'app.device.shell(\"am force-stop \" + app.device.app);'}}"
	must(0, os.WriteFile(filepath.Join(config.Dir, export.LibraryFile), []byte(library), 0o600))
	e, dir := must(exportOf("uiautomator", export.Options{Config: config}, "testdata/strict", flowFile(t, "steps: [stop]"))), t.TempDir()
	must(0, e.Write(dir, false))

	artifacts := []string{"org.robolectric:android-all:15-robolectric-12650502", "junit:junit:4.13.2", "androidx.test:monitor:1.7.2:aar"}
	for _, named := range regexp.MustCompile(`androidTestImplementation '(.+)'`).FindAllSubmatch(e.Files["build.gradle"], -1) {
		artifacts = append(artifacts, string(named[1])+":aar")
	}
	libraries := t.TempDir()
	for _, artifact := range artifacts {
		runIn(t, libraries, "mvn", "--batch-mode", "--quiet", "dependency:copy", "-DoutputDirectory=.", "-Dartifact="+artifact)
	}
	for _, path := range must(filepath.Glob(filepath.Join(libraries, "*.aar"))) {
		archive := must(zip.OpenReader(path))
		must(0, os.WriteFile(path+".jar", must(fs.ReadFile(archive, "classes.jar")), 0o600))
		must(0, archive.Close())
	}
	classPath := strings.Join(must(filepath.Glob(filepath.Join(libraries, "*.jar"))), string(os.PathListSeparator))
	sources := must(filepath.Glob(filepath.Join(dir, "src/androidTest/java/e2e/*.java")))
	runIn(t, dir, append([]string{"javac", "-encoding", "UTF-8", "--release", "17", "-proc:none", "-cp", classPath, "-d", "classes"}, sources...)...)
	must(os.Stat(filepath.Join(dir, "classes/e2e/Generated.class")))
}

func runIn(t *testing.T, dir string, command ...string) {
	t.Helper()
	process := exec.CommandContext(t.Context(), command[0], command[1:]...)
	process.Dir = dir
	if output, err := process.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}
