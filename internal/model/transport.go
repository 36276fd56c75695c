package model

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	retries      = 2
	longestPause = 30 * time.Second // a server that asks for a longer one is not retried
	largestBody  = 4 << 20
)

var errTooLarge = errors.New("sent a reply of more than 4 MB")

// newHTTPClient gives every SDK the same rules, in place of its own: bounded retries, a
// bounded body, and a *complaint for any status but success. So no redirect is followed,
// which would carry most providers' keys to another host.
func newHTTPClient() *http.Client { return &http.Client{Transport: transport{}} }

type transport struct{}

func (transport) RoundTrip(request *http.Request) (*http.Response, error) {
	defer request.Body.Close()
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, err
	}
	return backoff.Retry(request.Context(), func() (*http.Response, error) {
		response, err := exchange(request, body)
		return response, schedule(err)
	}, backoff.WithMaxTries(1+retries))
}

// exchange reads the whole reply, so that one which breaks off is retried too.
func exchange(request *http.Request, body []byte) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Body = io.NopCloser(bytes.NewReader(body))
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, largestBody+1))
	switch {
	case err != nil:
		return nil, err
	case len(reply) > largestBody:
		return nil, errTooLarge
	case response.StatusCode >= http.StatusMultipleChoices:
		return nil, &complaint{status: response.StatusCode, header: response.Header, body: string(reply)}
	}
	whole := *response
	whole.Body = io.NopCloser(bytes.NewReader(reply))
	return &whole, nil
}

// schedule tells backoff whether and when to try again.
func schedule(err error) error {
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted || errors.Is(err, errTooLarge) {
		return backoff.Permanent(err)
	}
	c, complained := errors.AsType[*complaint](err)
	if !complained {
		return err
	}
	pause, asked := c.pause()
	if !c.mayPass() || pause > longestPause {
		return backoff.Permanent(err)
	}
	if asked {
		return errors.Join(err, &backoff.RetryAfterError{Duration: pause})
	}
	return err
}
