package fetch

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// endpoint is a host, without brackets, and a port.
type endpoint struct {
	host string
	port uint16
}

// diversion is one --connect-to. What is zero in from matches anything, and
// what is zero in to stays as it was.
type diversion struct{ from, to endpoint }

const endpointSyntax = `(\[[0-9a-f:.]+\]|[a-z0-9._-]*):([0-9]*)`

var diversionSyntax = regexp.MustCompile(`^` + endpointSyntax + `:` + endpointSyntax + `$`)

func parseDiversions(specs []string) ([]diversion, error) {
	var diversions []diversion
	for _, spec := range specs {
		parts := diversionSyntax.FindStringSubmatch(strings.ToLower(spec))
		if parts == nil {
			return nil, fmt.Errorf("--connect-to %q is not HOST1:PORT1:HOST2:PORT2, as in ::127.0.0.1:8443", spec)
		}
		from, fromOK := parseEndpoint(parts[1], parts[2])
		to, toOK := parseEndpoint(parts[3], parts[4])
		if !fromOK || !toOK {
			return nil, fmt.Errorf("--connect-to %q: a port is a number from 1 to 65535", spec)
		}
		diversions = append(diversions, diversion{from, to})
	}
	return diversions, nil
}

func parseEndpoint(host, port string) (endpoint, bool) {
	number, err := strconv.ParseUint(port, 10, 16)
	return endpoint{strings.Trim(host, "[]."), uint16(number)}, port == "" || err == nil && number > 0
}

// divert returns the "to" of the first diversion that matches, or zero.
func divert(diversions []diversion, e endpoint) endpoint {
	for _, d := range diversions {
		if (d.from.host == "" || d.from.host == e.host) && (d.from.port == 0 || d.from.port == e.port) {
			return d.to
		}
	}
	return endpoint{}
}
