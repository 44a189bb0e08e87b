package fetch

import (
	"context"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/miekg/dns"
)

func TestOddResolvers(t *testing.T) {
	t.Parallel()
	sound := func(query *dns.Msg) *dns.Msg {
		m := new(dns.Msg).SetReply(query)
		m.Answer = []dns.RR{must(dns.NewRR(query.Question[0].Name + " A 11.0.0.1"))}
		return m
	}
	packed := func(m *dns.Msg) []byte { return must(m.Pack()) }
	withoutEDNS := func(code int) func(string, *dns.Msg) [][]byte {
		return func(_ string, query *dns.Msg) [][]byte {
			if query.IsEdns0() != nil {
				return [][]byte{packed(new(dns.Msg).SetRcode(query, code))[:12]}
			}
			return [][]byte{packed(sound(query))}
		}
	}
	for _, tc := range []struct {
		name, host string
		replies    func(network string, query *dns.Msg) [][]byte
		want       string
	}{
		{"FORMERR to EDNS", "a.test", withoutEDNS(dns.RcodeFormatError), "udp/1232 udp/0 [11.0.0.1] <nil>"},
		{"NOTIMP to EDNS", "-a_-.test", withoutEDNS(dns.RcodeNotImplemented), "udp/1232 udp/0 [11.0.0.1] <nil>"},
		{"a name that the library escapes", "a'b.test", withoutEDNS(dns.RcodeFormatError), "udp/1232 udp/0 [11.0.0.1] <nil>"},
		{"a name too long", strings.Repeat("a.", 127) + "a", nil, "[] no such host"},
		{"a label too long", strings.Repeat("a", 64), nil, "[] no such host"},
		{"stray and damaged packets", "a.test", func(_ string, query *dns.Msg) [][]byte {
			otherID, otherName := new(dns.Msg).SetRcode(query, dns.RcodeNameError), new(dns.Msg).SetRcode(query, dns.RcodeNameError)
			otherID.Id++
			otherName.Question[0].Name = "b.test."
			whole := packed(sound(query))
			return [][]byte{{1}, packed(otherID), packed(otherName), whole[:len(whole)-1], whole}
		}, "udp/1232 [11.0.0.1] <nil>"},
		{"truncated in a record", "a.test", func(network string, query *dns.Msg) [][]byte {
			m := sound(query)
			if m.Truncated = network == "udp"; m.Truncated {
				return [][]byte{packed(m)[:30]}
			}
			return [][]byte{packed(m)}
		}, "udp/1232 tcp/1232 [11.0.0.1] <nil>"},
	} {
		simulateCase(t, tc.name, func(t *testing.T) {
			var asked string
			dial := func(_ context.Context, network, _ string) (net.Conn, error) {
				client, server := net.Pipe()
				if network == "udp" {
					client, server = datagramPipe{Conn: client}, datagramPipe{Conn: server}
				}
				go func() {
					defer server.Close()
					conn, size := dns.Conn{Conn: server}, uint16(0)
					query := must(conn.ReadMsg())
					if edns := query.IsEdns0(); edns != nil {
						size = edns.UDPSize()
					}
					asked += fmt.Sprintf("%s/%d ", network, size)
					for _, packet := range tc.replies(network, query) {
						_, _ = conn.Write(packet)
					}
				}()
				return client, nil
			}
			found, err := must(newResolver("127.0.0.1", time.Minute, time.Second)).lookUp(t.Context(), dial, tc.host)
			if got := asked + fmt.Sprint(found.addresses, err); got != tc.want {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
	}
}
