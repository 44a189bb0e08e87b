package replay

import (
	"fmt"
	"iter"
	"net"
	"net/http"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/loopback"
	"github.com/robotscensus/robotscensus/seeds"
)

const plainText = "Content-Type: text/plain"

// Site is one host's body, which is kept and not copied.
type Site struct {
	Host      string
	Body      []byte
	Truncated bool // Body is the first capture.MaxBodyBytes of a longer one
}

// SiteOf is the site whose answer gives an imported capture again.
func SiteOf(host string, c *capture.Capture) Site {
	if c.Failure == capture.FailureDecode {
		return Site{Host: host, Body: []byte("\x1f\x8b")}
	}
	return Site{Host: host, Body: c.Body, Truncated: c.Truncated}
}

// Serve reads all the sites and serves each over TLS. Of two for one host the later wins.
func Serve(sites iter.Seq2[Site, error]) (*Web, error) {
	authority, err := loopback.NewAuthority()
	if err != nil {
		return nil, err
	}
	web := &Web{caCert: authority.PEM()}
	byAuthority := map[string]Site{}
	for site, err := range sites {
		if err != nil {
			return nil, err
		}
		origin, _, err := seeds.ParseOrigin(site.Host)
		if err != nil {
			return nil, err
		}
		key := origin.String()[len(origin.Scheme+"://"):]
		if _, repeated := byAuthority[key]; !repeated {
			web.seeds = append(web.seeds, seeds.Seed{Origin: origin})
		}
		if address := net.ParseIP(origin.Host); address != nil {
			authority.Addresses = append(authority.Addresses, address)
		}
		byAuthority[key] = site
	}
	server, err := loopback.Listen(loopback.HTTP(authority, func(conn net.Conn, request *http.Request) {
		if site, ok := byAuthority[request.Host]; ok {
			site.writeTo(conn)
		} else {
			loopback.Answer(http.StatusNotFound, nil)(conn, request)
		}
	}))
	if err != nil {
		return nil, err
	}
	web.servers, web.connectTo = append(web.servers, server), []string{"::" + server.Address()}
	return web, nil
}

func (s Site) writeTo(conn net.Conn) {
	beyond := []byte{}
	if s.Truncated {
		beyond = []byte{'\n'}
	}
	loopback.Head(conn, http.StatusOK, plainText, fmt.Sprint("Content-Length: ", len(s.Body)+len(beyond)))
	_, _ = (&net.Buffers{s.Body, beyond}).WriteTo(conn)
}
