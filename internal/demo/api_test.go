package demo

import (
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestARefusedRequestChangesNothing(t *testing.T) {
	for _, test := range []struct {
		name, request, body string
		want                problems
	}{
		{"wrong password", "POST sign-in", `{"username": "qa01", "password": "x"}`, problems{"password": "wrongPassword"}},
		{"unknown language", "POST language", `{"language": "fr"}`, problems{"form": "badRequest"}},
		{"malformed body", "POST push", `{`, problems{"form": "badRequest"}},
		{"huge body", "POST feedback", `{"message": "` + strings.Repeat("a", bodyLimit) + `"}`, problems{"form": "badRequest"}},
		{"blank feedback", "POST feedback", `{"message": " "}`, problems{"message": "needMessage"}},
		{"unknown product", "POST cart/add", `{"id": "piano", "quantity": 1}`, problems{"form": "notFound"}},
		{"no size", "POST cart/add", `{"id": "linen-shirt", "quantity": 1}`, problems{"size": "needSize"}},
		{"negative quantity", "POST cart/add", `{"id": "day-pack", "quantity": -1}`, problems{"form": "badRequest"}},
		{"full row", "POST cart/add", `{"id": "enamel-mug", "quantity": 98}`, problems{"form": "tooMany"}},
		{"absent row", "POST cart/remove", `{"id": "day-pack"}`, problems{"form": "notFound"}},
		{"unknown delivery", "POST orders", `{` + address + `}`, problems{"form": "badRequest"}},
		{
			"bad address", "POST orders", `{"phone": "555x0100", "delivery": "standard"}`,
			problems{"recipient": "needRecipient", "phone": "needPhone", "street": "needStreet"},
		},
		{"delivered order", "POST orders/1001/cancel", "", problems{"form": "tooLate"}},
		{"unknown order", "POST orders/7/cancel", "", problems{"form": "notFound"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			url, shop := serve(t, Options{})
			b := signedIn(t, url)
			before := shop.State()
			if status, reply := b.api(test.request, test.body); status/100 != 4 || !reflect.DeepEqual(reply.Problems, test.want) {
				t.Errorf("got %d %v, want a refusal with %v", status, reply.Problems, test.want)
			}
			if after := shop.State(); !reflect.DeepEqual(before, after) {
				t.Errorf("the state went from %+v to %+v", before, after)
			}
		})
	}
}

func TestTheRecordFollowsAVisit(t *testing.T) {
	url, shop := serve(t, Options{})
	b := signedIn(t, url)
	b.must("POST events", `{"screen": "cart", "bug": "dead-button"}`)
	b.must("POST cart/add", `{"id": "linen-shirt", "size": "M", "quantity": 2}`)
	b.must("POST cart/remove", `{"id": "canvas-tote"}`)
	paid := b.must("POST orders", `{`+address+`, "delivery": "express"}`).Shopper
	if paid.Balance != 80000-15400 || len(paid.Cart) != 0 {
		t.Errorf("after paying: %+v", paid)
	}
	b.must("POST orders/1003/cancel", "")
	if balance := b.must("POST orders/1002/cancel", "").Shopper.Balance; balance != 80000 {
		t.Errorf("balance after cancelling a paid and an unpaid order: %d", balance)
	}
	b.must("POST feedback", `{"message": "很好"}`)
	b.must("POST sign-out", "")
	if status, _ := b.api("POST delete-account", ""); status != http.StatusUnauthorized {
		t.Errorf("deleting while signed out: status %d", status)
	}
	b.must("POST sign-in", credentials)
	b.must("POST delete-account", "")
	if _, reply := b.api("POST sign-in", credentials); reply.Shopper.SignedIn {
		t.Error("a deleted account signed in")
	}

	got := shop.State()
	got.Shoppers = nil
	want := State{
		OrdersPlaced: 1, Payments: []int{15400}, Cancellations: 2, CartRemovals: 1, Deletions: 1,
		Messages: []string{"很好"}, SignOuts: 1, Screens: map[string]bool{"cart": true}, Triggered: map[Bug]bool{},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnOrderNeedsGoodsAndFunds(t *testing.T) {
	url, _ := serve(t, Options{})
	b := signedIn(t, url)
	for _, test := range []struct{ request, body, want string }{
		{"POST cart/add", `{"id": "wool-coat", "size": "L", "quantity": 9}`, "lowBalance"},
		{"POST cart/empty", "", "cartEmpty"},
	} {
		b.must(test.request, test.body)
		if _, reply := b.api("POST orders", `{`+address+`, "delivery": "standard"}`); reply.Problems["form"] != test.want {
			t.Errorf("after %s: got %v, want %s", test.request, reply.Problems, test.want)
		}
	}
}

func TestSearch(t *testing.T) {
	url, _ := serve(t, Options{})
	b := signedIn(t, url)
	for query, want := range map[string]int{"q=SHIRT": 2, "q=%E6%9D%AF": 3, "q=piano": 0, "category=shoes": 3} {
		if found := b.must("GET products?"+query, "").Data.([]any); len(found) != want {
			t.Errorf("%s: %d products, want %d", query, len(found), want)
		}
	}
}

func TestServerBugsShowOnlyWhenPlanted(t *testing.T) {
	for bug, shows := range map[Bug]func(browser) bool{
		ForgetfulSwitch: func(b browser) bool { return b.must("POST push", `{"on": false}`).Shopper.Push },
		CostlyCancel:    func(b browser) bool { return b.must("POST orders/1002/cancel", "").Shopper.Balance != 80000 },
		FailedRequests: func(b browser) bool {
			status, _ := b.api("GET inbox", "")
			return status == http.StatusInternalServerError
		},
	} {
		others := slices.DeleteFunc(bugNames(), func(other Bug) bool { return other == bug })
		for _, test := range []struct {
			options Options
			want    bool
		}{
			{Options{Bugs: others}, false},
			{Options{Build: Buggy}, true},
			{Options{Build: Redesign, Bugs: []Bug{bug}}, true},
		} {
			url, shop := serve(t, test.options)
			if shown := shows(signedIn(t, url)); shown != test.want || shop.State().Triggered[bug] != test.want {
				t.Errorf("%s with %+v: shown %t, triggered %v", bug, test.options, shown, shop.State().Triggered)
			}
		}
	}
}
