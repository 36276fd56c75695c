package trace

// Step gives a masked copy of a step that is shown to a person before it is recorded.
func (s *Secrets) Step(step Step) *Step { return s.event(event{Step: &step}).Step }
