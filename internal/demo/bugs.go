package demo

import "slices"

// Bug names a planted fault. None stands in the way of another.
type Bug string

// The planted bugs.
const (
	DeadButton        Bug = "dead-button"
	RemovedButton     Bug = "removed-button"
	WrongTotal        Bug = "wrong-total"
	ForgetfulSwitch   Bug = "forgetful-switch"
	CostlyCancel      Bug = "costly-cancel"
	ErrorDialog       Bug = "error-dialog"
	EndlessLoading    Bug = "endless-loading"
	WhiteScreen       Bug = "white-screen"
	UncaughtException Bug = "uncaught-exception"
	ThirdAvatar       Bug = "third-avatar"
	FailedRequests    Bug = "failed-requests"
	RawValues         Bug = "raw-values"
	FlippedButton     Bug = "flipped-button"
	LostText          Bug = "lost-text"
)

// PlantedBug says what a bug does and what catches it.
type PlantedBug struct {
	Bug         Bug
	Flow        string // the file in Flows that fails when this bug alone is on
	Description string
}

// Bugs lists every planted bug.
func Bugs() []PlantedBug {
	return []PlantedBug{
		{DeadButton, "browse.yaml", `"Add to favourites" on a product does nothing.`},
		{RemovedButton, "checkout.yaml", `"Use home address" is gone from checkout; "Use work address" remains.`},
		{WrongTotal, "cart.yaml", "The cart's total ignores quantities."},
		{ForgetfulSwitch, "notifications.yaml", "The push notifications switch moves but is not saved."},
		{CostlyCancel, "cancel-order.yaml", "Cancelling an order takes 5.00 from the balance."},
		{ErrorDialog, "account.yaml", "Opening the coupons shows an error dialog."},
		{EndlessLoading, "browse.yaml", "A product's reviews never finish loading."},
		{WhiteScreen, "account.yaml", "The About screen is blank."},
		{UncaughtException, "browse.yaml", `"Size guide" throws an uncaught exception.`},
		{ThirdAvatar, "account.yaml", "The third change of avatar throws an uncaught exception."},
		{FailedRequests, "notifications.yaml", "The inbox's request fails three times, and the screen does not say so."},
		{RawValues, "cancel-order.yaml", `An order's details show "undefined" and "NaN".`},
		{FlippedButton, "browse.yaml", `"Price: low to high" became "Price: high to low" under the same id.`},
		{LostText, "checkout.yaml", "The delivery note field loses what is typed into it."},
	}
}

func bugNames() []Bug {
	var names []Bug
	for _, planted := range Bugs() {
		names = append(names, planted.Bug)
	}
	return names
}

// trips reports whether the bug is on, and if so records that a shopper ran into it.
func (s *Shop) trips(bug Bug) bool {
	on := slices.Contains(s.options.Bugs, bug)
	if on {
		s.record.Triggered[bug] = true
	}
	return on
}
