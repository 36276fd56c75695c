package trace

import "slices"

// event gives a copy of e with its secrets masked. The run's id and the fixed words of
// the format (verdicts, phases) are ours, and stay as they are whatever a secret spells.
func (s *Secrets) event(e event) event {
	if e.Case != nil {
		c := *e.Case
		s.each(&c.Name, &c.File, &c.Platform, &c.Device, &c.Key)
		c.Tags, c.Past = slices.Clone(c.Tags), slices.Clone(c.Past)
		for i := range c.Past {
			s.each(&c.Past[i].Run, &c.Past[i].Platform)
		}
		for i := range c.Tags {
			s.each(&c.Tags[i])
		}
		e.Case = &c
	}
	if e.Step != nil {
		e.Step = e.Step.clone()
		s.step(e.Step)
	}
	return e
}

// step masks the texts of a step in place. Its pictures are named by the album.
func (s *Secrets) step(step *Step) {
	s.each(&step.File, &step.Text, &step.Within, &step.Reason, &step.Message, &step.Screen)
	for _, lines := range [][]string{step.Details, step.Notes, step.Log, step.Listing} {
		for i := range lines {
			s.each(&lines[i])
		}
	}
	if step.Element != nil {
		s.each(&step.Element.Locator)
	}
	if heal := step.Heal; heal != nil {
		s.each(&heal.From, &heal.To, &heal.Why, &heal.Band)
	}
	for i := range step.ModelCalls {
		call := &step.ModelCalls[i]
		s.each(&call.Role, &call.Model, &call.Prompt, &call.Reply, &call.Error)
	}
}

// each masks texts in place, and makes them valid UTF-8 as JSON would.
func (s *Secrets) each(texts ...*string) {
	for _, text := range texts {
		*text = string([]rune(s.Mask(*text)))
	}
}

// clone gives a copy that shares no memory with s. Empty lists become nil, as when read back.
func (s *Step) clone() *Step {
	c := *s
	c.Details = append([]string(nil), s.Details...)
	c.Listing = append([]string(nil), s.Listing...)
	c.Notes = append([]string(nil), s.Notes...)
	c.Log = append([]string(nil), s.Log...)
	c.ModelCalls = append([]ModelCall(nil), s.ModelCalls...)
	if s.Element != nil {
		c.Element = new(*s.Element)
	}
	if s.Heal != nil {
		c.Heal = new(*s.Heal)
	}
	return &c
}

// Step gives a masked copy of a step that is shown to a person before it is recorded.
func (s *Secrets) Step(step Step) *Step { return s.event(event{Step: &step}).Step }
