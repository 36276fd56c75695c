package writing

import (
	"bytes"
	"encoding/base64"
	"image"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/cli"
)

const token = "tok-93-Zq7kx"

func settings(button, does string) string {
	return `<h1>Keys</h1><input aria-label=Token style="position:fixed;left:0;top:300px;width:300px;height:60px">
<label>Password <input type=password></label><p><button>Help</button></p>
<div><button onclick="` + does + `">` + button + `</button></div><h2 id=said></h2>`
}

func TestAModelPicksAHealAndSeesNoSecret(t *testing.T) {
	const works = "said.innerText = 'Stored'"
	p := newProject(t, settings("Stash", works))
	p.write("keys.yaml", "steps:\n  - input: {into: Token, text: \"${API_TOKEN}\"}\n  - input: {into: Password, text: \"${PASSWORD}\"}\n"+
		"  - tap: Stash\n  - modelCheck: The keys look stored\n")
	args := []string{"run", "keys.yaml", "-e", "API_TOKEN=" + token, "-e", "PASSWORD=" + secret}
	replies := map[string]string{"judge": `{"reason": "It says Stored", "answer": "yes"}`, "pick": `{"reason": "", "element": "<Squirrel away>"}`}
	p.serve(settings("Stash", works), replies)
	p.holds(p.artemis("passed", 1, args...).output, "Judged by a model, and not by code")

	p.serve(settings("Squirrel away", works), replies)
	p.holds(p.artemis("healed", 2, append(args, "--out", "healed")...).output, "A model picked it")
	sent := strings.Join(p.requests(), "")
	p.lacks(sent, token)
	p.lacks(sent, secret)
	p.lacks(p.requests()[0], "Help") // The recorded screen had it.
	encoded, _ := base64.StdEncoding.DecodeString(regexp.MustCompile(`base64,([^"]+)`).FindStringSubmatch(sent)[1])
	picture, _, err := image.Decode(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	if red, _, _, _ := picture.At(size.X*280/390, size.Y*330/844).RGBA(); red > 0x6000 {
		t.Error("the token's field is not painted over")
	}

	p.serve(settings("Squirrel away", ""), replies) // The pick does not do what the recorded button did.
	p.artemis("failed", 2, args...)

	if code := cli.Main(cli.Process{Args: []string{"accept", "healed"}, Stdout: io.Discard, Stderr: io.Discard}); code != 0 {
		t.Fatalf("accept gave %d", code)
	}
	p.serve(settings("Squirrel away", works), replies)
	p.artemis("passed", 1, args...) // Only the check asks.
}

func TestAModelsCheckNeedsAClearAnswer(t *testing.T) {
	p := newProject(t, "<h1>Photo</h1>")
	p.write("photo.yaml", "steps:\n  - modelCheck: It is a mug\n")
	for answer, verdict := range map[string]string{"no": "failed", "unsure": "error"} {
		p.serve("<h1>Photo</h1>", map[string]string{"judge": `{"reason": "A cat", "answer": "` + answer + `"}`})
		p.artemis(verdict, 1, "run", "photo.yaml")
	}
	p.artemis("error", 0, "run", "photo.yaml", "--frozen")
}

func TestAProposedPopupRuleIsForReview(t *testing.T) {
	const page = `<button>Orders</button><dialog id=d><h2>Meet our mascot</h2><button onclick="d.close()">Charmed</button></dialog><script>d.showModal()</script>`
	p := newProject(t, page)
	p.write("orders.yaml", "steps:\n  - tap: Orders\n    effect: any\n  - see: Orders\n")
	p.serve(page, map[string]string{"popup": `{"kind": "promotion", "element": "<Charmed>"}`})
	rule := regexp.MustCompile(`- \{name: "Meet.*\}`).FindString(p.artemis("review", 1, "run", "orders.yaml").output)
	p.write("artemis.yaml", p.read("artemis.yaml")+"popups:\n  rules:\n    "+rule+"\n")
	p.artemis("passed", 0, "run", "orders.yaml")
}

func TestAModelsCheckJudgesTheScreenThatComes(t *testing.T) {
	const page = `<button onclick="setTimeout(() => said.innerText = 'Card refused', 1500)">Keep</button><p id=said></p>`
	p := newProject(t, page)
	p.write("keep.yaml", "steps:\n  - tap: Keep\n  - modelCheck: No error is shown\n")
	p.serve(page, map[string]string{"judge": `{"reason": "", "answer": "yes"}`})
	p.artemis("passed", 1, "run", "keep.yaml", "--timeout", "10s")
	p.holds(p.requests()[0], "Card refused")
}
