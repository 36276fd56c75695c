package demo

import (
	"io/fs"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEachBrowserContextIsItsOwnShopper(t *testing.T) {
	url, shop := serve(t, Options{})
	signedIn(t, url).must("POST cart/remove", `{"id": "canvas-tote"}`)
	second := signedIn(t, url)
	earlier := shop.State()
	second.must("POST push", `{"on": false}`)
	second.must("POST orders/1002/cancel", "")

	now := shop.State().Shoppers
	if len(now) != 2 || len(now[0].Cart) != 1 || !now[0].Push || len(now[1].Cart) != 2 || now[1].Push {
		t.Errorf("shoppers: %+v", now)
	}
	if status := earlier.Shoppers[1].Orders[0].Status; status != "open" {
		t.Errorf("a state taken earlier changed: its order is %s", status)
	}
}

func TestLanguage(t *testing.T) {
	for _, test := range []struct {
		option     Language
		path, want string
	}{
		{"", "/", "en"}, {"", "/?lang=zh", "zh"}, {Chinese, "/", "zh"}, {Chinese, "/cart?lang=en", "en"}, {"", "/?lang=fr", "en"},
	} {
		url, _ := serve(t, Options{Language: test.option})
		if _, page := visitor(t, url).fetch("GET", test.path, ""); !strings.Contains(page, `<html lang="`+test.want+`">`) {
			t.Errorf("%+v: got %.60q", test, page)
		}
	}
}

func TestThePageLoadsOnlyItsOwnFiles(t *testing.T) {
	url, _ := serve(t, Options{Build: Redesign})
	b := visitor(t, url)
	_, page := b.fetch("GET", "/product/linen-shirt", "")
	paths := matches(page, `(?:href|src)="([^"]*)"`)
	if !slices.Contains(paths, "/web/redesign.css") || strings.Contains(page, Password) {
		t.Errorf("page: %s", page)
	}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return path == "data:," }) {
		if !strings.HasPrefix(path, "/web/") {
			t.Fatalf("the page loads %s", path)
		}
		if status, _ := b.fetch("GET", path, ""); status != http.StatusOK {
			t.Errorf("%s: status %d", path, status)
		}
	}
	if status, _ := b.fetch("GET", "/nowhere", ""); status != http.StatusNotFound {
		t.Errorf("an unknown screen: status %d", status)
	}
}

func TestServeRefusesUnknownNames(t *testing.T) {
	for _, options := range []Options{{Build: "odd"}, {Language: "odd"}, {Bugs: []Bug{"odd"}}, {Popups: []Popup{"odd"}}} {
		if _, _, _, err := Serve(options); err == nil || !strings.Contains(err.Error(), `"odd"`) {
			t.Errorf("%+v: got %v", options, err)
		}
	}
}

func TestBothLanguagesHaveTheSameStrings(t *testing.T) {
	const key = `(?m)^( +\w+):`
	english, chinese := matches(webFile(t, "strings/en.js"), key), matches(webFile(t, "strings/zh.js"), key)
	if len(english) == 0 || !slices.Equal(english, chinese) {
		t.Errorf("English has %q\nChinese has %q", english, chinese)
	}
}

func TestEachBugNamesAFlow(t *testing.T) {
	for _, planted := range Bugs() {
		if _, err := fs.Stat(Flows(), planted.Flow); err != nil {
			t.Errorf("%s: %v", planted.Bug, err)
		}
	}
}

func webFile(t *testing.T, name string) string {
	t.Helper()
	text, err := webFiles.ReadFile("web/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// matches gives the first group of each match.
func matches(text, pattern string) []string {
	var groups []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}
