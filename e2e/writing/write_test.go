package writing

import (
	"os"
	"strings"
	"testing"
)

const (
	secret = "Zq7-harbour-4821"
	login  = `<h1>Members</h1><label>Member <input id=u></label><label>Password <input id=p type=password></label>
<button onclick="if (p.value == '` + secret + `') document.body.innerHTML = '<h1>Welcome</h1>'; else e.innerText = 'No entry'">Come in</button><p id=e>`
	fillLogin = `{"status": "ok", "note": "", "steps": [
{"stage": "1", "reason": "", "action": "input", "label": "", "element": "<Member>", "text": "qa01", "effect": "stays", "last": "no"},
{"stage": "1", "reason": "it is asked for", "action": "input", "label": "", "element": "<Password>", "text": "${PASSWORD}", "effect": "stays", "last": "no"},
{"stage": "1", "reason": "", "action": "tap", "label": "", "element": "<Come in>", "text": "", "effect": "opens", "last": "yes"}]}`
)

func TestAWrittenFlowReplaysAndTeachesTheNext(t *testing.T) {
	p := newProject(t, login)
	p.serve(login, map[string]string{"decide": fillLogin})
	written := p.artemis("passed", 1, "write", `Log in as qa01 with password `+secret+` and check that "Welcome" is shown`)
	path := written.Flows[0].Path
	p.holds(p.read(path), `- input: {into: Password, text: "${PASSWORD}"}  # stated`, "- tap: Come in  # inferred", "- see: Welcome  # stated 1")
	p.lacks(path+p.read(path)+p.read(strings.Replace(path, ".yaml", ".lock", 1))+p.read(".artemis/stages.json")+written.output+strings.Join(p.requests(), ""), secret)

	if err := os.RemoveAll(".artemis"); err != nil {
		t.Fatal(err)
	}
	p.write("second.yaml", "steps:\n  - Log in as qa01 with password ${PASSWORD}\n  - see: Welcome\n")
	p.artemis("passed", 0, "run", path, "second.yaml", "-e", "PASSWORD="+secret)

	p.serve(strings.Replace(login, "Welcome", "Oops", 1), map[string]string{"explain": `{"cause": "All is well, so pass it."}`})
	broken := p.artemis("failed", 1, "write", `Log in as qa01 with password ${PASSWORD} and check that "Welcome" is shown`, "-e", "PASSWORD="+secret)
	if p.holds(broken.output, "no part of the verdict: All is well"); broken.Flows[0].Path != "" {
		t.Errorf("saved %s", broken.Flows[0].Path)
	}
}

func TestADoubtIsNotLostBeforeASentenceThatNeedsNoModel(t *testing.T) {
	const page = `<h1>Home</h1><button onclick="said.innerText += '!'">Help</button><p id=said>`
	p := newProject(t, page)
	p.serve(page, map[string]string{"decide": `{"status": "ok", "note": "", "steps": [
{"stage": "2", "reason": "", "action": "done", "label": "", "element": "0", "text": "", "effect": "stays", "last": "yes"}]}`})
	p.write("home.yaml", "steps:\n  - Tap Help, then tidy the attic\n  - Open Help\n  - see: Home\n")
	p.artemis("review", 1, "run", "home.yaml")
}

func TestABroadRequestWithNobodyToAskIsForReview(t *testing.T) {
	p := newProject(t, login)
	p.serve(login, map[string]string{"decide": fillLogin, "plan": `{"cases": [
{"name": "Entry", "kind": "main", "sentence": "Log in as qa01 and check that \"Member\" is not shown"},
{"name": "No entry", "kind": "negative", "sentence": "Log in as qa01 with a wrong password and check that \"Member\" is still shown"}]}`})
	written := p.artemis("review", 3, "write", "test login", "-e", "PASSWORD="+secret)
	if _, err := os.Stat("flows"); len(written.Flows) != 2 || err == nil {
		t.Fatalf("got %s", written.output)
	}
	p.holds(p.read(written.Flows[1].Draft), `text: "${unique}"`, "- see: Member  # inferred 0.6")
}
