package demo

import (
	"encoding/json"
	"net/http"
	"slices"
	"time"
)

// call is one API request. Its handler runs with the shop locked.
type call struct {
	*http.Request
	shop    *Shop
	shopper *Shopper
}

// nothing is the body of a request that has none.
type nothing struct{}

// problems give, for each field at fault, the key of its message in the app's string tables.
// The field "form" stands for the request as a whole.
type problems map[string]string

// outcome is what a handler made of a call.
type outcome struct {
	status   int
	data     any
	problems problems
}

func done(data any) outcome { return outcome{status: http.StatusOK, data: data} }

func invalid(p problems) outcome { return outcome{status: http.StatusUnprocessableEntity, problems: p} }

func failed(status int, message string) outcome {
	return outcome{status: status, problems: problems{"form": message}}
}

func notFound() outcome { return failed(http.StatusNotFound, "notFound") }

func badRequest() outcome { return failed(http.StatusBadRequest, "badRequest") }

// answer always carries the shopper, so that the app never works out state by itself.
type answer struct {
	Shopper  Shopper  `json:"shopper"`
	Data     any      `json:"data"`
	Problems problems `json:"problems,omitempty"`
}

type handler func(call) outcome

const bodyLimit = 64 << 10

func (s *Shop) routeAPI() {
	for pattern, h := range map[string]handler{
		"POST /api/sign-in":  reading(signIn),
		"POST /api/language": reading(setLanguage),

		"GET /api/shopper":             member(func(call, nothing) outcome { return done(nil) }),
		"GET /api/products":            member(listProducts),
		"GET /api/products/{id}":       member(showProduct),
		"GET /api/inbox":               member(listInbox),
		"GET /api/orders/{id}":         member(showOrder),
		"POST /api/favourites/{id}":    member(toggleFavourite),
		"POST /api/cart/add":           member(addToCart),
		"POST /api/cart/remove":        member(removeFromCart),
		"POST /api/cart/empty":         member(emptyCart),
		"POST /api/orders":             member(placeOrder),
		"POST /api/orders/{id}/cancel": member(cancelOrder),
		"POST /api/avatar":             member(changeAvatar),
		"POST /api/push":               member(setPush),
		"POST /api/feedback":           member(sendFeedback),
		"POST /api/sign-out":           member(signOut),
		"POST /api/delete-account":     member(deleteAccount),
	} {
		s.routes.Handle(pattern, s.endpoint(h, s.options.Delay))
	}
	s.routes.Handle("POST /api/events", s.endpoint(reading(noteEvent), 0))
}

// reading gives h the request's JSON body.
func reading[Body any](h func(call, Body) outcome) handler {
	return func(c call) outcome {
		var body Body
		if c.ContentLength != 0 && json.NewDecoder(c.Body).Decode(&body) != nil {
			return badRequest()
		}
		return h(c, body)
	}
}

// member is reading for a shopper who has signed in.
func member[Body any](h func(call, Body) outcome) handler {
	return reading(func(c call, body Body) outcome {
		if !c.shopper.SignedIn {
			return failed(http.StatusUnauthorized, "signedOut")
		}
		return h(c, body)
	})
}

// endpoint acts at once and delays only the answer, so requests take effect in the order sent.
func (s *Shop) endpoint(h handler, delay time.Duration) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, bodyLimit)
		status, reply := s.act(h, w, r)
		select {
		case <-time.After(delay):
		case <-r.Context().Done():
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(reply) // the browser may have left
	}
}

func (s *Shop) act(h handler, w http.ResponseWriter, r *http.Request) (int, answer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	shopper := s.shopperOf(w, r)
	result := h(call{r, s, shopper})
	return result.status, answer{shopper.clone(), result.data, result.problems}
}

// event is what only the app can know.
type event struct {
	Screen   string
	Bug      Bug
	Answered Popup
}

func noteEvent(c call, e event) outcome {
	if slices.Contains(Screens(), e.Screen) {
		c.shop.record.Screens[e.Screen] = true
	}
	if slices.Contains(Popups(), e.Answered) && !slices.Contains(c.shopper.Answered, e.Answered) {
		c.shopper.Answered = append(c.shopper.Answered, e.Answered)
	}
	c.shop.trips(e.Bug)
	return done(nil)
}
