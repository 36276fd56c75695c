package demo

import (
	"crypto/rand"
	"net/http"
	"slices"
)

// Shopper is the demo account as one browser context has it. Money is in cents.
type Shopper struct {
	SignedIn      bool     `json:"signedIn"`
	Deleted       bool     `json:"deleted"`
	Language      Language `json:"language"`
	Push          bool     `json:"push"`
	Balance       int      `json:"balance"`
	AvatarChanges int      `json:"avatarChanges"`
	Favourites    []string `json:"favourites"`
	Cart          []Item   `json:"cart"`
	Orders        []Order  `json:"orders"` // newest first
	Answered      []Popup  `json:"answered"`
}

// Item is one row of a cart or an order.
type Item struct {
	product
	Size     string `json:"size"`
	Quantity int    `json:"quantity"`
}

// Order is a purchase.
type Order struct {
	Number   int    `json:"number"`
	Status   string `json:"status"` // "open", "delivered" or "cancelled"
	Items    []Item `json:"items"`
	Delivery string `json:"delivery"`
	Note     string `json:"note"`
	Total    int    `json:"total"`
	Paid     bool   `json:"paid"` // false for one that is paid on delivery
}

// newShopper starts with a cart and two orders, so that every screen has something to show.
func newShopper(language Language) *Shopper {
	item := func(id, size string, quantity int) Item {
		p, _ := findProduct(id)
		return Item{p, size, quantity}
	}
	open, delivered := []Item{item("day-pack", "", 1)}, []Item{item("striped-tee", "M", 2)}
	return &Shopper{
		Language: language,
		Push:     true,
		Balance:  80000,
		Cart:     []Item{item("canvas-tote", "", 1), item("enamel-mug", "", 2)},
		Orders: []Order{
			{Number: 1002, Status: "open", Items: open, Delivery: "standard", Total: total(open)},
			{Number: 1001, Status: "delivered", Items: delivered, Delivery: "standard", Total: total(delivered), Paid: true},
		},
	}
}

func total(items []Item) int {
	sum := 0
	for _, item := range items {
		sum += item.Price * item.Quantity
	}
	return sum
}

func (s *Shopper) clone() Shopper {
	c := *s
	c.Favourites, c.Answered = slices.Clone(c.Favourites), slices.Clone(c.Answered)
	c.Cart, c.Orders = slices.Clone(c.Cart), slices.Clone(c.Orders)
	for i := range c.Orders {
		c.Orders[i].Items = slices.Clone(c.Orders[i].Items)
	}
	return c
}

// shopperOf finds the request's shopper, or makes one. The caller holds s.mu.
func (s *Shop) shopperOf(w http.ResponseWriter, r *http.Request) *Shopper {
	if cookie, err := r.Cookie(s.cookie); err == nil && s.shoppers[cookie.Value] != nil {
		return s.shoppers[cookie.Value]
	}
	id, shopper := rand.Text(), newShopper(s.options.Language)
	s.shoppers[id] = shopper
	s.arrivals = append(s.arrivals, shopper)
	http.SetCookie(w, &http.Cookie{Name: s.cookie, Value: id, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	return shopper
}
