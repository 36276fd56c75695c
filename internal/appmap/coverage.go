package appmap

import "slices"

// Coverage is how much of a map some cases touch. Controls in lists are left out unless a
// route starts at them, since the rest may be data.
type Coverage struct {
	Screens         int `json:"screens"`
	ScreensTouched  int `json:"screens_touched"`
	Controls        int `json:"controls"`
	ControlsTouched int `json:"controls_touched"`
	// Unvisited names the screens that no case is on.
	Unvisited []string `json:"unvisited"`
	// Unused has the other screens' controls that no case uses.
	Unused []Unused `json:"unused"`
}

// Unused is the controls of a screen that no case uses.
type Unused struct {
	Screen   string   `json:"screen"`
	Controls []string `json:"controls"`
}

// Coverage counts what the visits touch.
func (g *Graph) Coverage(visits []Visit) Coverage {
	touched := map[*Screen][]string{}
	for _, visit := range visits {
		for fingerprint, controls := range visit.Touched {
			s := g.Screen(fingerprint)
			touched[s] = append(touched[s], controls...)
		}
	}
	c := Coverage{Screens: len(g.Screens), Unvisited: []string{}, Unused: []Unused{}}
	for _, s := range g.Screens {
		used, visited := touched[s]
		unused := Unused{Screen: s.Name}
		for _, control := range s.Controls {
			leads := slices.ContainsFunc(g.Routes, func(r Route) bool { return r.From == s.ID && r.Control == control.Key })
			switch {
			case slices.Contains(used, control.Key):
				c.Controls, c.ControlsTouched = c.Controls+1, c.ControlsTouched+1
			case !control.InList || leads:
				c.Controls, unused.Controls = c.Controls+1, append(unused.Controls, control.String())
			}
		}
		if !visited {
			c.Unvisited = append(c.Unvisited, s.Name)
		} else if c.ScreensTouched++; unused.Controls != nil {
			c.Unused = append(c.Unused, unused)
		}
	}
	return c
}
