package demo

import "slices"

const mostPerRow = 99

// choice names a row of the cart and, when adding, how many to add to it.
type choice struct {
	ID, Size string
	Quantity int
}

func (c choice) is(item Item) bool { return item.ID == c.ID && item.Size == c.Size }

func addToCart(c call, chosen choice) outcome {
	p, ok := findProduct(chosen.ID)
	switch sizes := p.sizes(); {
	case !ok:
		return notFound()
	case chosen.Quantity < 1 || chosen.Quantity > mostPerRow || sizes == nil && chosen.Size != "":
		return badRequest()
	case sizes != nil && !slices.Contains(sizes, chosen.Size):
		return invalid(problems{"size": "needSize"})
	}
	switch i := slices.IndexFunc(c.shopper.Cart, chosen.is); {
	case i < 0:
		c.shopper.Cart = append(c.shopper.Cart, Item{p, chosen.Size, chosen.Quantity})
	case c.shopper.Cart[i].Quantity+chosen.Quantity > mostPerRow:
		return invalid(problems{"form": "tooMany"})
	default:
		c.shopper.Cart[i].Quantity += chosen.Quantity
	}
	return done(nil)
}

func removeFromCart(c call, chosen choice) outcome {
	i := slices.IndexFunc(c.shopper.Cart, chosen.is)
	if i < 0 {
		return notFound()
	}
	c.shopper.Cart = slices.Delete(c.shopper.Cart, i, i+1)
	c.shop.record.CartRemovals++
	return done(nil)
}

func emptyCart(c call, _ nothing) outcome {
	c.shop.record.CartRemovals += len(c.shopper.Cart)
	c.shopper.Cart = nil
	return done(nil)
}
