package engine

import (
	"testing"

	"github.com/artemis/artemis/internal/flow"
)

func TestEveryActionOnTheAppHasAHandler(t *testing.T) {
	for _, spec := range flow.Actions() {
		if has, wanted := handler(spec.Name) != nil, spec.Kind != flow.Controls; has != wanted && spec.Name != flow.ModelCheck {
			t.Errorf("%s has a handler: %v", spec.Name, has)
		}
	}
}
