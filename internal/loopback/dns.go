package loopback

import (
	"net"
	"net/netip"
	"strings"
	"sync"

	"golang.org/x/net/dns/dnsmessage"
)

// Record is what a resolver says of one name.
type Record struct {
	Code      dnsmessage.RCode
	Addresses []netip.Addr
	Silent    bool // the question goes unanswered
}

// NoSuchName is NXDOMAIN.
var NoSuchName = Record{Code: dnsmessage.RCodeNameError}

// Resolver is a DNS server over UDP.
type Resolver struct {
	conn    net.PacketConn
	running sync.WaitGroup
}

// ListenDNS starts a resolver on a free port. Names come without their last
// dot, and several may be looked up at once.
func ListenDNS(lookUp func(name string) Record) (*Resolver, error) {
	conn, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(netip.MustParseAddrPort(anyPort)))
	if err != nil {
		return nil, err
	}
	_ = conn.SetReadBuffer(4 << 20) // with less, a busy machine drops more of a burst
	r := &Resolver{conn: conn}
	r.running.Go(func() {
		for {
			packet := make([]byte, 512)
			n, client, err := conn.ReadFrom(packet)
			if err != nil {
				return
			}
			r.running.Go(func() {
				if reply := replyTo(packet[:n], lookUp); reply != nil {
					_, _ = conn.WriteTo(reply, client)
				}
			})
		}
	})
	return r, nil
}

// Address is the resolver's host and port.
func (r *Resolver) Address() string { return r.conn.LocalAddr().String() }

// Close stops the resolver.
func (r *Resolver) Close() error {
	err := r.conn.Close()
	r.running.Wait()
	return err
}

func replyTo(packet []byte, lookUp func(string) Record) []byte {
	var message dnsmessage.Message
	if message.Unpack(packet) != nil || len(message.Questions) != 1 {
		return nil
	}
	question := message.Questions[0]
	record := lookUp(strings.TrimSuffix(question.Name.String(), "."))
	if record.Silent {
		return nil
	}
	message.Response, message.RecursionAvailable, message.RCode = true, true, record.Code
	for _, address := range record.Addresses {
		answer := dnsmessage.Resource{Header: dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class}}
		switch {
		case address.Is4() && question.Type == dnsmessage.TypeA:
			answer.Body = &dnsmessage.AResource{A: address.As4()}
		case address.Is6() && question.Type == dnsmessage.TypeAAAA:
			answer.Body = &dnsmessage.AAAAResource{AAAA: address.As16()}
		default:
			continue
		}
		message.Answers = append(message.Answers, answer)
	}
	reply, _ := message.Pack()
	return reply
}
