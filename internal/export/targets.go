package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// Target is one kind of export.
type Target struct {
	Name      string
	Platforms []screen.Platform // the first is the default
	// Command runs the export, in its folder, and Needs says what that takes.
	Command []string
	Needs   string

	layers []string // its folders of templates, each overriding those before it
	source string   // the folder that SOURCE stands for in a template's path
	// prefix stands before the name of a variable in the environment.
	prefix string
}

// Targets lists the kinds of export.
func Targets() []Target {
	phones := []screen.Platform{screen.Android, screen.IOS}
	return []Target{
		{Name: "appium-python", Platforms: phones, layers: []string{"common", "appium-python"},
			Command: []string{"python3", "-m", "pytest"}, Needs: "pip install -r requirements.txt, and an Appium server"},
		{Name: "appium-java", Platforms: phones, layers: []string{"common", "java", "appium-java"}, source: "src/test/java/e2e",
			Command: []string{"mvn", "--batch-mode", "--no-transfer-progress", "test"}, Needs: "Maven, JDK 17 and an Appium server"},
		{Name: "uiautomator", Platforms: phones[:1], layers: []string{"common", "java", "uiautomator"}, source: "src/androidTest/java/e2e",
			Command: []string{"gradle", "connectedAndroidTest"}, Needs: "Gradle, the Android SDK and a phone"},
		{Name: "playwright", Platforms: []screen.Platform{screen.Web}, layers: []string{"common", "playwright"},
			Command: []string{"npx", "--no-install", "playwright", "test"}, Needs: "npm install, and npx playwright install chromium"},
		{Name: "maestro", Platforms: append(slices.Clone(phones), screen.Web), layers: []string{"maestro"}, prefix: "MAESTRO_",
			Command: []string{"maestro", "test", "."}, Needs: "Maestro and a device"},
	}
}

// TargetNames lists the names, for a message.
func TargetNames() string {
	var all []string
	for _, t := range Targets() {
		all = append(all, t.Name)
	}
	return strings.Join(all, ", ")
}

// FindTarget gives the target that --to names.
func FindTarget(name string) (Target, error) {
	for _, t := range Targets() {
		if t.Name == name {
			return t, nil
		}
	}
	return Target{}, fmt.Errorf("--to takes one of %s", TargetNames())
}
