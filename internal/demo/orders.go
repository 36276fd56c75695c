package demo

import (
	"slices"
	"strconv"
	"strings"
)

const plantedCancellationFee = 500

func deliveryFees() map[string]int { return map[string]int{"standard": 0, "express": 1200} }

type checkout struct {
	Recipient, Phone, Street, Note, Delivery string
}

func (form checkout) problems() problems {
	found := problems{}
	if blank(form.Recipient) {
		found["recipient"] = "needRecipient"
	}
	if !isPhone(form.Phone) {
		found["phone"] = "needPhone"
	}
	if blank(form.Street) {
		found["street"] = "needStreet"
	}
	return found
}

func isPhone(s string) bool {
	digits := strings.NewReplacer(" ", "", "-", "", "+", "", "(", "", ")", "").Replace(s)
	return len(digits) >= 7 && len(digits) <= 15 && strings.Trim(digits, "0123456789") == ""
}

func placeOrder(c call, form checkout) outcome {
	fee, known := deliveryFees()[form.Delivery]
	due := total(c.shopper.Cart) + fee
	switch found := form.problems(); {
	case !known:
		return badRequest()
	case len(found) > 0:
		return invalid(found)
	case len(c.shopper.Cart) == 0:
		return invalid(problems{"form": "cartEmpty"})
	case due > c.shopper.Balance:
		return invalid(problems{"form": "lowBalance"})
	}
	order := Order{
		Number: c.shopper.Orders[0].Number + 1, Status: "open", Items: c.shopper.Cart,
		Delivery: form.Delivery, Note: form.Note, Total: due, Paid: true,
	}
	c.shopper.Orders = slices.Insert(c.shopper.Orders, 0, order)
	c.shopper.Cart = nil
	c.shopper.Balance -= due
	c.shop.record.OrdersPlaced++
	c.shop.record.Payments = append(c.shop.record.Payments, due)
	return done(order.Number)
}

// order gives the order that the path names, or nil.
func (c call) order() *Order {
	for i, order := range c.shopper.Orders {
		if strconv.Itoa(order.Number) == c.PathValue("id") {
			return &c.shopper.Orders[i]
		}
	}
	return nil
}

func showOrder(c call, _ nothing) outcome {
	order := c.order()
	if order == nil {
		return notFound()
	}
	return done(*order)
}

// cancelOrder gives back what was paid.
func cancelOrder(c call, _ nothing) outcome {
	order := c.order()
	switch {
	case order == nil:
		return notFound()
	case order.Status != "open":
		return invalid(problems{"form": "tooLate"})
	}
	order.Status = "cancelled"
	if order.Paid {
		c.shopper.Balance += order.Total
	}
	if c.shop.trips(CostlyCancel) {
		c.shopper.Balance -= plantedCancellationFee
	}
	c.shop.record.Cancellations++
	return done(*order)
}
