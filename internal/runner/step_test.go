package runner

import (
	"testing"

	"github.com/artemis/artemis/internal/flow"
)

func TestEveryOtherActionHasItsControl(t *testing.T) {
	for _, spec := range flow.Actions() {
		wanted := spec.Kind == flow.Controls && spec.Name != flow.Sentence || spec.Name == flow.ModelCheck
		if has := control(spec.Name) != nil; has != wanted {
			t.Errorf("%s has a control: %v", spec.Name, has)
		}
	}
}
