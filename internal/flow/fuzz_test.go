package flow

import "testing"

// What can be read can be written, and means the same when it is read again.
func FuzzText(f *testing.F) {
	for _, spec := range Actions() {
		f.Add("name: A\ntags: [b]\nenv: {C: d}\nsteps:\n  - " + spec.Example + "\n  - {tap: e, expect: f, timeout: 2s}\nassert: g\n")
	}
	f.Fuzz(func(t *testing.T, src string) {
		written, faults := Parse("f", []byte(src))
		if faults != nil {
			return
		}
		read, faults := Parse("f", written.Text())
		if faults != nil || longForms(t, read) != longForms(t, written) {
			t.Errorf("%v\n%s\n%s\n%s", faults, written.Text(), longForms(t, written), longForms(t, read))
		}
	})
}
