package writing

import "testing"

func TestASwitchNamedInProseIsLookedForOnOtherScreens(t *testing.T) {
	const page = `<main id=m><h1>Home</h1><button onclick="m.innerHTML = t.innerHTML">Settings</button></main>
<template id=t><h1>Options</h1><label><input type=checkbox checked> Push notifications</label></template>`
	const rest = "  - turn off push notifications\n  - see: {label: Push notifications, checked: false}\n"
	p := newProject(t, page)
	p.write("here.yaml", "steps:\n  - tap: Settings\n"+rest)
	p.write("elsewhere.yaml", "steps:\n"+rest)
	p.artemis("passed", 0, "run", "here.yaml")
	p.artemis("failed", 0, "run", "elsewhere.yaml", "--frozen", "--timeout", "0.3")

	p.serve(page, map[string]string{"decide": `{"status": "ok", "note": "", "steps": [
{"stage": "1", "reason": "", "action": "tap", "label": "Settings", "element": "<Settings>", "text": "", "effect": "opens", "last": "no"}]}`})
	p.artemis("passed", 1, "run", "elsewhere.yaml")
	p.artemis("passed", 0, "run", "here.yaml", "elsewhere.yaml", "--frozen")
}
