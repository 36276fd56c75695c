package guided

import (
	"context"

	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// DrawnControls has the model that perceives name the controls on a screen's drawings, and
// gives the middle of each. The picture must hide any secret.
func DrawnControls(ctx context.Context, client *model.Client, record func(trace.ModelCall), s *screen.Snapshot, picture []byte) (map[screen.Point]string, error) {
	scaled, size, err := withBoxes(picture, nil, s.Size)
	if err != nil {
		return nil, err
	}
	scale := scaleOf(client.Name(model.Perceive), size)
	answer, err := client.Ask(ctx, perceiveQuestion(scaled, scale), record)
	if err != nil {
		return nil, err
	}
	seen := sighting{names: map[*screen.Element]string{}}
	for _, item := range answer.List("elements") {
		if at, ok := scale.point(item["at"], s.Size); ok {
			seen.place(&view{Snapshot: s}, words.Tidy(item["name"]), at)
		}
	}
	controls := map[screen.Point]string{}
	for _, r := range seen.regions {
		controls[r.at] = r.name
	}
	return controls, nil
}
