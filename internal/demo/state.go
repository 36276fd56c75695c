package demo

import (
	"maps"
	"slices"
)

// State is the shop's own record of what all its shoppers did.
type State struct {
	OrdersPlaced  int
	Payments      []int // in cents
	Cancellations int
	CartRemovals  int      // rows taken out of a cart
	Deletions     int      // accounts deleted
	Messages      []string // feedback sent
	SignOuts      int

	Screens   map[string]bool // those of Screens that were opened
	Triggered map[Bug]bool    // the planted bugs that a shopper ran into

	// Shoppers holds each browser context's settings, balance, cart and orders, in order of arrival.
	Shoppers []Shopper
}

// State gives a copy of the record as it stands.
func (s *Shop) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.record
	state.Payments, state.Messages = slices.Clone(state.Payments), slices.Clone(state.Messages)
	state.Screens, state.Triggered = maps.Clone(state.Screens), maps.Clone(state.Triggered)
	for _, shopper := range s.arrivals {
		state.Shoppers = append(state.Shoppers, shopper.clone())
	}
	return state
}

// Screens names every screen. Each is also the first part of that screen's path.
// Only "order-placed" cannot be reached without paying.
func Screens() []string {
	return []string{
		"sign-in", "home", "inbox", "search", "category", "product", "reviews",
		"cart", "checkout", "order-placed", "orders", "order",
		"account", "coupons", "settings", "about", "help", "feedback",
	}
}
