package appmap

import (
	"encoding/json"
	"slices"
)

// RunsBuild holds what runs of flows have seen. They do not know which build they are on, so
// they are kept apart from the builds that were explored and may be compared.
const RunsBuild = "(runs)"

// Visit is what a case touched when it last ran.
type Visit struct {
	// Source is a digest of the case's files as they then were.
	Source string `json:"source"`
	// Whole is set when the case passed, so that these are all its screens.
	Whole bool `json:"whole"`
	// Touched has the keys of the controls that it used, by the fingerprint of each screen that it was on.
	Touched map[string][]string `json:"touched"`
}

// Touch notes a screen, and a control on it unless that is "".
func (v *Visit) Touch(fingerprint, control string) {
	controls := v.Touched[fingerprint]
	if control != "" && !slices.Contains(controls, control) {
		controls = append(controls, control)
	}
	v.Touched[fingerprint] = controls
}

// SetVisit stores a case's visit in place of its last. Its screens must have been added.
func (m *Map) SetVisit(caseKey string, visit Visit) error {
	return m.store.use(func(t *txn) {
		text, err := json.Marshal(visit)
		t.fail(err)
		t.exec("INSERT OR REPLACE INTO visits VALUES (?, ?, ?)", m.appID(t), caseKey, string(text))
	})
}

// Visits gives the last visit of each case, by its key.
func (m *Map) Visits() (map[string]Visit, error) {
	visits := map[string]Visit{}
	return visits, m.store.use(func(t *txn) {
		var key, text string
		t.each("SELECT case_key, visit FROM visits WHERE app = ?", []any{m.appID(t)}, []any{&key, &text}, func() {
			var visit Visit
			t.fail(json.Unmarshal([]byte(text), &visit))
			visits[key] = visit
		})
	})
}
