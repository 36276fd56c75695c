package suite

import (
	"context"
	"errors"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/model"
)

// ModelDoctor asks each model that is named one made-up question. With none named it sends
// nothing and is healthy, since only free sentences need one.
func (o Options) ModelDoctor(ctx context.Context) Checkup {
	checkup := Checkup{Subject: "model"}
	client, err := o.OpenModel()
	switch {
	case err != nil:
		checkup.Findings = []device.Finding{{Link: "settings", Detail: err.Error()}}
	case client == nil:
		checkup.Findings = []device.Finding{{Link: "settings", OK: true, Detail: "none is named; only free sentences need one"}}
	default:
		checkup.Findings = append(checkup.Findings, probe(ctx, client, model.Decide))
		for _, role := range []string{model.Generate, model.Perceive} {
			ownModel := client.Name(role) != "" && client.Name(role) != client.Name(model.Decide)
			if ownModel || role == model.Perceive && checkup.Findings[0].OK {
				checkup.Findings = append(checkup.Findings, probe(ctx, client, role))
			}
		}
	}
	return checkup
}

func probe(ctx context.Context, client *model.Client, role string) device.Finding {
	detail, err := client.Probe(ctx, role)
	name := client.Name(role)
	switch {
	case err == nil:
		return device.Finding{Link: role, OK: true, Detail: detail}
	case errors.Is(err, model.ErrNoPictures) && (name == "" || name == client.Name(model.Decide)):
		return device.Finding{
			Link: role, OK: true, Detail: "no model sees pictures, so screens are read from their tree and by OCR",
			Fix: "For screens that neither can read, add perceive=PROVIDER/NAME to the model's setting.",
		}
	}
	return device.Finding{Link: role, Detail: err.Error()}
}
