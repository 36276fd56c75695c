package main

import (
	"regexp"
	"strconv"
	"strings"
)

// prompt is what Artemis told the model, in the form that docs/writing.md describes.
type prompt struct {
	text     string
	elements []element
	stages   []stage
	done     []deed // the latest steps of the first stage
	refused  bool
}

type element struct {
	number, role, label, row string
	offscreen                bool
}

type stage struct{ number, text string }

type deed struct{ action, label string }

const quotedText = `("(?:[^"\\]|\\.)*")`

var (
	elementLine = regexp.MustCompile(`^\[(\d+)\] (\w+) ` + quotedText + `(?: = ` + quotedText + `)?(?: in ` + quotedText + `)?(.*)`)
	stageLine   = regexp.MustCompile(`^(\d+)\. (.*?)(?: \(denied\))?$`)
	doneLine    = regexp.MustCompile(`^Done in stage \d+: (.*)`)
	deedText    = regexp.MustCompile(`(\w+)(?: ` + quotedText + `)?(?: = ` + quotedText + `)?(?:; |$)`)
)

func readPrompt(text string) prompt {
	p := prompt{text: text}
	for line := range strings.SplitSeq(text, "\n") {
		if m := elementLine.FindStringSubmatch(line); m != nil {
			p.elements = append(p.elements, element{m[1], m[2], unquote(m[3]), unquote(m[5]), strings.Contains(m[6], "offscreen")})
		} else if m := stageLine.FindStringSubmatch(line); m != nil {
			p.stages = append(p.stages, stage{m[1], m[2]})
		} else if m := doneLine.FindStringSubmatch(line); m != nil {
			for _, made := range deedText.FindAllStringSubmatch(m[1], -1) {
				p.done = append(p.done, deed{made[1], unquote(made[2])})
			}
		}
		p.refused = p.refused || strings.HasPrefix(line, "Refused: ")
	}
	return p
}

func unquote(text string) string {
	plain, _ := strconv.Unquote(text) // what is absent is ""
	return plain
}

// decision is a reply of the model that decides.
type decision struct {
	Status string `json:"status"`
	Note   string `json:"note"`
	Steps  []move `json:"steps"`
}

type move struct {
	Stage   string `json:"stage"`
	Reason  string `json:"reason"`
	Action  string `json:"action"`
	Label   string `json:"label"`
	Element string `json:"element"`
	Text    string `json:"text"`
	Effect  string `json:"effect"`
	Last    string `json:"last"`
}

func stageDone(s stage) move {
	return move{Stage: s.number, Reason: "it is done", Action: "done", Element: "0", Effect: "stays", Last: "yes"}
}

// check is part of a reply of the model that generates.
type check struct {
	Stage   string `json:"stage"`
	Kind    string `json:"kind"`
	Label   string `json:"label"`
	Element string `json:"element"`
	Text    string `json:"text"`
}
