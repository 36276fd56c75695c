package model

import (
	"cmp"
	"fmt"
	"strings"
)

// The roles that have a model setting of their own. Any other job goes to the model that decides.
const (
	Perceive = "perceive" // looks at a picture; every question that has one goes here
	Decide   = "decide"   // chooses steps
	Generate = "generate" // turns expectations into checks
)

// Roles lists the roles.
func Roles() []string { return []string{Perceive, Decide, Generate} }

// Names hold a PROVIDER/NAME for each role, or "".
type Names struct{ Perceive, Decide, Generate string }

func (n Names) of(role string) string {
	switch role {
	case Perceive:
		return n.Perceive
	case Generate:
		return cmp.Or(n.Generate, n.Decide)
	}
	return n.Decide
}

// ParseNames reads settings such as "openai/a" or "openai/a,perceive=gemini/b", each
// overriding those before it. A bare name fills every role, so that nothing goes to a model
// of an earlier setting; "none" empties one.
func ParseNames(settings ...string) (Names, error) {
	var names Names
	for _, setting := range settings {
		if strings.TrimSpace(setting) == "" {
			continue
		}
		given, err := splitSetting(setting)
		if err != nil {
			return Names{}, err
		}
		if name, found := given["all"]; found {
			names = Names{name, name, name}
		}
		for role, field := range map[string]*string{Perceive: &names.Perceive, Decide: &names.Decide, Generate: &names.Generate} {
			if name, found := given[role]; found {
				*field = name
			}
		}
	}
	return names, nil
}

func splitSetting(setting string) (map[string]string, error) {
	given := map[string]string{}
	for part := range strings.SplitSeq(setting, ",") {
		role, name, found := strings.Cut(part, "=")
		if !found {
			role, name = "all", part
		}
		role, name = strings.ToLower(strings.TrimSpace(role)), strings.TrimSpace(name)
		_, twice := given[role]
		switch {
		case role != "all" && role != Perceive && role != Decide && role != Generate:
			return nil, fmt.Errorf("%q is not a model's role: use %s", role, strings.Join(Roles(), ", "))
		case twice:
			return nil, fmt.Errorf("%q names two models for one role: write PROVIDER/NAME once, then ROLE=PROVIDER/NAME for each exception", setting)
		case name == "":
			return nil, fmt.Errorf("%q lacks a model's name: write PROVIDER/NAME, or none", setting)
		case strings.EqualFold(name, "none"):
			name = ""
		}
		given[role] = name
	}
	return given, nil
}
