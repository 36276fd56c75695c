package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// AllDevices is the name that stands for every phone that is attached and ready.
const AllDevices = "all"

const mostWorkers = 1000

// NameDevices gives the devices that --device names, once each, with AllDevices written out.
func NameDevices(ctx context.Context, options Options, names []string) ([]string, error) {
	var named []string
	for _, name := range names {
		more := []string{name}
		if name == AllDevices {
			found, err := NewDevices(options.Config, options.Environment, nil).phones(ctx, "")
			more = nil
			for _, phone := range found {
				if phone.Problem == "" {
					more = append(more, phone.ID)
				}
			}
			if len(more) == 0 {
				return nil, errors.Join(err, errors.New(`no phone is attached and ready: "artemis devices" lists what there is`))
			}
		}
		for _, name := range more {
			if !slices.Contains(named, name) {
				named = append(named, name)
			}
		}
	}
	return named, nil
}

// hire makes the workers: one for each device, or for each session of an endpoint, and
// Workers for the browser.
func (p *Plan) hire() error {
	names := p.Pool
	if len(names) == 0 {
		names = []string{p.Device}
	}
	for _, name := range names {
		endpoint, isEndpoint := p.Config.Devices[name]
		w, count := worker{device: name}, 1
		switch {
		case isEndpoint:
			w.platform, count = endpoint.Platform(), max(1, endpoint.Sessions)
		case len(names) > 1 && !strings.Contains(name, "://"):
			w.platform = cmp.Or(platformOfDevice(name), screen.Android)
		}
		if name == "" || name == string(screen.Web) {
			count = max(1, p.Workers)
		}
		if len(p.workers)+count > mostWorkers {
			return fmt.Errorf("one run has at most %d workers: use --shard for more", mostWorkers)
		}
		for range count {
			w.setUp = map[setUpKey]bool{}
			p.workers = append(p.workers, new(w))
			if name == "" { // only the first may look for a phone
				w.platform = screen.Web
			}
		}
	}
	return p.handOutAccounts()
}

// handOutAccounts gives each worker a row of the project's accounts.
func (p *Plan) handOutAccounts() error {
	accounts := p.Config.Accounts
	if len(accounts) == 0 {
		return nil
	} else if len(accounts) < len(p.workers) {
		return fmt.Errorf("%d workers would share the project's %d accounts: add more, or use fewer workers", len(p.workers), len(accounts))
	}
	for i, w := range p.workers {
		w.account = map[string]string{}
		for _, variable := range accounts[i] {
			value, err := flow.ExpandText(variable.Value, p.Environment.lookup)
			if err != nil {
				return fmt.Errorf("%s of account %d: %w", variable.Name, i+1, err)
			}
			if w.account[variable.Name] = value; flow.IsSecretName(variable.Name) {
				p.secrets.Add(value)
			}
		}
	}
	return nil
}

// givenTo gives a worker's account, and over that the variables of the command line.
func (p *Plan) givenTo(w *worker) map[string]string {
	given := map[string]string{}
	maps.Copy(given, w.account)
	maps.Copy(given, p.Given)
	return given
}

// assign gives the jobs for a case: one for any worker that can run it or, with EachDevice,
// one for each such device.
func (p *Plan) assign(c selected) (jobs []*job, err error) {
	var refusals []error
	places := map[string]Destination{}
	for _, w := range p.workers {
		where, known := places[w.device]
		if !known {
			ready, err := p.ready(c, w)
			if err != nil {
				refusals = append(refusals, err)
				continue
			}
			where, places[w.device] = ready.where, ready.where
		}
		if !w.takes(where) {
			continue
		}
		if len(jobs) == 0 || p.EachDevice && jobs[len(jobs)-1].workers[0].device != w.device {
			jobs = append(jobs, &job{selected: c})
		}
		jobs[len(jobs)-1].workers = append(jobs[len(jobs)-1].workers, w)
	}
	if len(jobs) == 0 {
		return nil, append(refusals, errors.New("its app is for none of the devices named"))[0]
	}
	return jobs, nil
}

func (w *worker) takes(where Destination) bool {
	switch {
	case w.platform == "":
		return true
	case where.Platform == "": // a bare package or bundle id, or an app for each platform
		return w.platform != screen.Web && where.AppFor(w.platform) != ""
	}
	return where.Platform == w.platform
}

// Parallel reports whether cases may run side by side.
func (p *Plan) Parallel() bool { return len(p.workers) > 1 }

// nameOf tells apart the devices of a pool, which may be of one model.
func (p *Plan) nameOf(w *worker, d device.Device) string {
	id := w.device
	if _, address, isURL := strings.Cut(id, "://"); isURL {
		id = address[strings.LastIndex(address, "@")+1:] // less its credentials
	}
	if len(p.Pool) < 2 || id == string(screen.Web) {
		return d.Info().Name
	}
	return d.Info().Name + ", " + id
}
