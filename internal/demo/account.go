package demo

import (
	"net/http"
	"slices"
	"strings"
)

func signIn(c call, form struct{ Username, Password string }) outcome {
	if c.shopper.Deleted || strings.TrimSpace(form.Username) != Username || form.Password != Password {
		return invalid(problems{"password": "wrongPassword"})
	}
	c.shopper.SignedIn = true
	return done(nil)
}

func signOut(c call, _ nothing) outcome {
	c.shopper.SignedIn = false
	c.shop.record.SignOuts++
	return done(nil)
}

func deleteAccount(c call, _ nothing) outcome {
	c.shopper.SignedIn, c.shopper.Deleted = false, true
	c.shop.record.Deletions++
	return done(nil)
}

func setLanguage(c call, form struct{ Language Language }) outcome {
	if !form.Language.known() {
		return badRequest()
	}
	c.shopper.Language = form.Language
	return done(nil)
}

func setPush(c call, form struct{ On bool }) outcome {
	if !c.shop.trips(ForgetfulSwitch) {
		c.shopper.Push = form.On
	}
	return done(nil)
}

func changeAvatar(c call, _ nothing) outcome {
	c.shopper.AvatarChanges++
	return done(nil)
}

func toggleFavourite(c call, _ nothing) outcome {
	p, ok := findProduct(c.PathValue("id"))
	if !ok {
		return notFound()
	}
	if i := slices.Index(c.shopper.Favourites, p.ID); i >= 0 {
		c.shopper.Favourites = slices.Delete(c.shopper.Favourites, i, i+1)
	} else {
		c.shopper.Favourites = append(c.shopper.Favourites, p.ID)
	}
	return done(nil)
}

// listInbox gives the keys of the messages in the app's string tables.
func listInbox(c call, _ nothing) outcome {
	if c.shop.trips(FailedRequests) {
		return failed(http.StatusInternalServerError, "errorTitle")
	}
	return done([]string{"inboxParcel", "inboxSeason"})
}

func sendFeedback(c call, form struct{ Message string }) outcome {
	if blank(form.Message) {
		return invalid(problems{"message": "needMessage"})
	}
	c.shop.record.Messages = append(c.shop.record.Messages, form.Message)
	return done(nil)
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }
