package maestro

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// Workspace is a Maestro config.yaml: which flows of its folder are cases, and in what order.
type Workspace struct {
	included, excluded       []*regexp.Regexp
	includeTags, excludeTags []string

	// Order names the flows that run first, each by its name or its file's.
	Order     []string
	OrderLine int
	// Halts is set when the rest of Order is not run once one of them has failed.
	Halts bool
}

var workspaceKey = words.Regexp(`(?m)^\x{FEFF}?(?:flows|includeTags|excludeTags|executionOrder|testOutputDir|baselineBranch|disableRetries|platform) *[:：]`)

// IsWorkspace reports whether a file of this name and text is a workspace config.
func IsWorkspace(name string, src []byte) bool {
	return (name == "config.yaml" || name == "config.yml") && workspaceKey().Match(src) && !Is(src) && !ourKey().Match(src)
}

// ParseWorkspace reads a workspace config. Its other keys are for Maestro's cloud and its
// own output, and say nothing of what a flow does.
func ParseWorkspace(file string, src []byte) (*Workspace, flow.Faults) {
	t, w := &translator{&flow.Reader{File: file}}, &Workspace{}
	root := t.Document(src)
	if root == nil {
		return w, t.Faults
	}
	for _, pair := range root.Pairs() {
		switch n := pair.Value; pair.Key {
		case "flows":
			t.patterns(n, w)
		case "includeTags":
			w.includeTags = t.Texts(n)
		case "excludeTags":
			w.excludeTags = t.Texts(n)
		case "executionOrder":
			flow.ReadMap(t.Reader, n, pair.Key, []flow.Key[Workspace]{
				{Name: "continueOnFailure", Read: func(r *flow.Reader, w *Workspace, n *flow.Node) { w.Halts = !r.Bool(n) }},
				{Name: "flowsOrder", Read: func(r *flow.Reader, w *Workspace, n *flow.Node) { w.Order, w.OrderLine = r.Texts(n), n.Line }},
			}, w)
		default:
			t.refuseMistyped(pair, "a workspace", "flows", "includeTags", "excludeTags", "executionOrder")
		}
	}
	return w, t.Faults
}

func (t *translator) patterns(n *flow.Node, w *Workspace) {
	for _, item := range n.Items() {
		glob, negated := strings.CutPrefix(t.Words(item), "!")
		switch pattern, err := CompileGlob(glob); {
		case err != nil:
			t.Faultf(item.Line, "%q is not a pattern for files: a bracket is not closed.", glob)
		case negated:
			w.excluded = append(w.excluded, pattern)
		default:
			w.included = append(w.included, pattern)
		}
	}
	if len(w.included) == 0 && len(t.Faults) == 0 {
		t.Faultf(n.Line, `flows takes in no file. Add a pattern such as "*".`)
	}
}

// CompileGlob reads a Java glob as a regular expression.
func CompileGlob(glob string) (*regexp.Regexp, error) {
	quoted := regexp.QuoteMeta(strings.TrimPrefix(strings.ReplaceAll(glob, `\`, "/"), "./"))
	signs := []string{`\*\*`, ".*", `\*`, "[^/]*", `\?`, "[^/]", `\[!`, "[^", `\[`, "[", `\]`, "]"}
	if strings.Contains(glob, "{") {
		signs = append(signs, `\{`, "(?:", `\}`, ")", ",", "|")
	}
	return regexp.Compile("^(?:" + strings.NewReplacer(signs...).Replace(quoted) + ")$")
}

// Takes reports whether a flow is a case. file is its path from the workspace's folder, with slashes.
func (w *Workspace) Takes(file string, tags []string) bool {
	matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(file) }
	hasAny := func(wanted []string) bool {
		return slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(wanted, tag) })
	}
	included := slices.ContainsFunc(w.included, matches) || w.included == nil && path.Dir(file) == "."
	return included && !slices.ContainsFunc(w.excluded, matches) && (len(w.includeTags) == 0 || hasAny(w.includeTags)) && !hasAny(w.excludeTags)
}
