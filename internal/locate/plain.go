package locate

import "github.com/artemis/artemis/internal/flow"

// Plain gives the readings of a target as targets with no description, the most literal first,
// for a program that cannot read one. Lost counts the readings that keys cannot express:
// those that name a screen, the dialog, a row by its number, or a place beside something.
func Plain(target flow.Target) (plain []flow.Target, lost int) {
	for _, q := range readings(target) {
		if q.page != "" || q.inDialog || q.row != nil || q.beside != nil || q.name != "" && q.Label != "" {
			lost++
			continue
		}
		t := q.Target
		t.Description, t.Label = "", q.name+q.Label
		if t.Type == "" && (q.strict || q.name == "") {
			t.Type = string(q.kind)
		}
		plain = append(plain, t)
	}
	return plain, lost
}
