package main

import (
	"fmt"
	"strings"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
)

// step is one step of the flow. Artemis finds its element by the label, and Appium by the id.
type step struct {
	Action string `json:"action"`
	ID     string `json:"id"`
	Label  string `json:"-"`
	Text   string `json:"text"`
}

var steps = []step{
	{"input", "username", "Username", "qa01"},
	{"input", "code", "Code", "4711"},
	{"tap", "sign_in", "Sign in", ""},
	{"see", "home", "Welcome back", ""},
	{"tap", "clothing", "Clothing", ""},
	{"tap", "shirt", "Linen shirt", ""},
	{"tap", "add", "Add to cart", ""},
	{"see", "cart", "Your cart", ""},
	{"tap", "checkout", "Checkout", ""},
	{"tap", "express", "Express delivery", ""},
	{"tap", "pay", "Pay now", ""},
	{"see", lastScreen, "Order placed", ""},
}

const lastScreen = "placed"

func flowText() string {
	var text strings.Builder
	text.WriteString("steps:\n")
	for _, s := range steps {
		if s.Action == "input" {
			fmt.Fprintf(&text, "  - input: {into: %q, text: %q}\n", s.Label, s.Text)
		} else {
			fmt.Fprintf(&text, "  - %s: %q\n", s.Action, s.Label)
		}
	}
	return text.String()
}

// newShop gives an app that answers at once, so that only the tools are timed.
func newShop() *standin.Memory {
	frames := map[string]standin.Frame{}
	add := func(name, title string, views ...*standin.View) {
		heading := &standin.View{Role: screen.Heading, ID: name, Text: title}
		frames[name] = standin.Frame{Root: standin.Column(append([]*standin.View{heading}, views...)...)}
	}
	field := func(id, hint string) *standin.View { return &standin.View{Role: screen.Input, ID: id, Hint: hint} }
	button := func(id, label, to string) *standin.View {
		return &standin.View{Role: screen.Button, ID: id, Text: label, OnTap: func(m *standin.Memory) { m.Show(to) }}
	}
	add("start", "Sprout", field("username", "Username"), field("code", "Code"), button("sign_in", "Sign in", "home"))
	add("home", "Welcome back", button("kitchen", "Kitchen", "home"), button("clothing", "Clothing", "list"))
	add("list", "Products", button("jacket", "Denim jacket", "list"), button("shirt", "Linen shirt", "product"))
	add("product", "Product", button("guide", "Size guide", "product"), button("add", "Add to cart", "cart"))
	add("cart", "Your cart", button("more", "Keep shopping", "home"), button("checkout", "Checkout", "delivery"))
	add("delivery", "Delivery", button("standard", "Standard delivery", "delivery"), button("express", "Express delivery", "payment"))
	add("payment", "Payment", button("pay", "Pay now", lastScreen))
	add(lastScreen, "Order placed", button("again", "Keep shopping", "home"))
	return standin.NewMemory("start", frames)
}
