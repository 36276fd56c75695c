package explore

import "testing"

func TestARepeatIsStillWantedAfterALaunch(t *testing.T) {
	c := newCrawler(nil, Options{}, nil)
	m := &move{Kind: tapping, Twin: "block", To: nowhere, Answered: true, Tries: 1, Runs: 1, MostRuns: 1}
	c.Places, c.Views, c.Moves, c.at = []*place{{ID: "account"}}, []*view{{Moves: []int{0}, Led: map[int]int{}}}, []*move{m}, 0
	for range 2 { // the first run of each of two launches
		c.learnWay(0, 0, nowhere, true)
	}
	if c.worth(c.Views[0], 0, 0) == 0 {
		t.Errorf("it is taken for a control that several screens share: %+v", c.Twins["block"])
	}
}
