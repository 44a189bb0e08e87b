package explorer

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	maxUploadBytes = 4 << 20
	maxQueryBytes  = 16 << 10
	maxRequests    = 32
	requestTimeout = 5 * time.Minute
)

const contentSecurityPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// guard refuses what is not meant for this server, or is past a limit.
func (e *explorer) guard(next http.Handler) http.Handler {
	crossOrigin := http.NewCrossOriginProtection()
	running := make(chan struct{}, maxRequests)
	return e.answer(func(w http.ResponseWriter, r *http.Request) error {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		switch {
		case !e.answersTo(r.Host):
			return refusal{http.StatusForbidden, "The explorer does not answer to this host name. Use the address that it printed when it started."}
		case crossOrigin.Check(r) != nil:
			return refusal{http.StatusForbidden, "This form was sent from another site. Open the page here, and send it again."}
		case len(r.URL.RawQuery) > maxQueryBytes:
			return refusal{http.StatusRequestURITooLong, "The address is longer than the limit of 16 KiB."}
		}
		select {
		case running <- struct{}{}:
			defer func() { <-running }()
		default:
			header.Set("Retry-After", "5")
			return refusal{http.StatusServiceUnavailable, "The explorer is answering 32 requests, which is its limit. Try again in a moment."}
		}
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		r = r.WithContext(ctx)
		r.Body = http.MaxBytesReader(w, r.Body, maxUploadBytes)
		next.ServeHTTP(w, r)
		return nil
	})
}

// answersTo keeps out a page of another site whose name was pointed at this address. An IP address cannot be.
func (e *explorer) answersTo(authority string) bool {
	host := strings.TrimSuffix((&url.URL{Host: authority}).Hostname(), ".")
	_, err := netip.ParseAddr(host)
	same := func(name string) bool { return strings.EqualFold(name, host) }
	return err == nil || same("localhost") || slices.ContainsFunc(e.Hosts, same)
}
