package fetch

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"strings"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

var (
	errNoAnswer = errors.New("no answer from the resolver")
	errRefused  = errors.New("the resolver answered REFUSED")
)

// purpose is what a question is asked for. Those for sites are paced and counted.
type purpose bool

const (
	forSite    purpose = true
	forControl purpose = false
)

// reply is what came of a question, answered or not.
type reply struct {
	addresses []netip.Addr
	took      time.Duration // the last sending
	silences  int           // sendings that got nothing back
}

// ask puts one question to the servers in turn: again after silence, and to
// each server once after an error.
func (r *resolver) ask(ctx context.Context, dial dialFunc, name string, kind dnsmessage.Type, why purpose) (found reply, err error) {
	query, err := newQuery(name, kind)
	if err != nil {
		return found, errNoSuchHost // too long for DNS to hold
	}
	waits := r.waits
	if why == forControl {
		waits = waits[:min(2, len(waits))] // so that a crawl with no network soon stops
	}
	first, refusals := int(r.preferred.Load()), 0
	for found.silences < len(waits) && refusals < len(r.servers) {
		if why == forSite {
			r.pace.wait(ctx)
		}
		server, began := (first+found.silences+refusals)%len(r.servers), time.Now()
		// Questions that were dropped together are not sent again together.
		wait := waits[found.silences] + rand.N(waits[found.silences]/4+1)
		found.addresses, err = query.send(ctx, dial, r.servers[server], wait)
		found.took = time.Since(began)
		answered := err == nil || isDeadName(err)
		if why == forSite && ctx.Err() == nil {
			r.countSending(answered)
		}
		switch {
		case answered:
			r.preferred.Store(int32(server))
			return found, err
		case isExhaustion(err), ctx.Err() != nil:
			return found, err
		case isTimeout(err):
			found.silences++
			err = errNoAnswer
		default:
			refusals++
		}
	}
	return found, err
}

// send asks one server once.
func (q *query) send(ctx context.Context, dial dialFunc, server netip.AddrPort, wait time.Duration) ([]netip.Addr, error) {
	message, err := q.exchange(ctx, dial, "udp", server, wait)
	if err == nil && message.Truncated {
		message, err = q.exchange(ctx, dial, "tcp", server, wait)
	}
	if err != nil {
		return nil, err
	}
	return addressesIn(message), rcodeError(message.RCode)
}

func rcodeError(code dnsmessage.RCode) error {
	switch code {
	case dnsmessage.RCodeSuccess:
		return nil
	case dnsmessage.RCodeNameError:
		return errNoSuchHost
	case dnsmessage.RCodeServerFailure:
		return errors.New("the resolver answered SERVFAIL")
	case dnsmessage.RCodeRefused:
		return errRefused
	}
	return fmt.Errorf("the resolver answered with code %d", code)
}

// addressesIn relies on the resolver to have followed aliases.
func addressesIn(reply *dnsmessage.Message) (addresses []netip.Addr) {
	for _, answer := range reply.Answers {
		switch record := answer.Body.(type) {
		case *dnsmessage.AResource:
			addresses = append(addresses, netip.AddrFrom4(record.A))
		case *dnsmessage.AAAAResource:
			addresses = append(addresses, netip.AddrFrom16(record.AAAA).Unmap())
		}
	}
	return addresses
}

type query struct {
	id       uint16
	question dnsmessage.Question
	packet   []byte
}

func newQuery(name string, kind dnsmessage.Type) (*query, error) {
	packedName, err := dnsmessage.NewName(name)
	if err != nil {
		return nil, err
	}
	q := &query{id: uint16(rand.Uint32()), question: dnsmessage.Question{Name: packedName, Type: kind, Class: dnsmessage.ClassINET}}
	message := dnsmessage.Message{
		Header:    dnsmessage.Header{ID: q.id, RecursionDesired: true},
		Questions: []dnsmessage.Question{q.question},
	}
	q.packet, err = message.Pack()
	return q, err
}

func (q *query) exchange(ctx context.Context, dial dialFunc, network string, server netip.AddrPort, wait time.Duration) (*dnsmessage.Message, error) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	conn, err := dial(ctx, network, server.String())
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	defer interruptWhenDone(ctx, conn)()

	packet, receive := q.packet, receiveDatagram
	if network == "tcp" {
		packet, receive = append(binary.BigEndian.AppendUint16(nil, uint16(len(packet))), packet...), receiveFrame
	}
	if _, err := conn.Write(packet); err != nil {
		return nil, err
	}
	for {
		if packet, err = receive(conn); err != nil {
			return nil, err
		}
		if reply := q.replyIn(packet); reply != nil {
			return reply, nil
		}
	}
}

// replyIn returns nil for a packet that is damaged or answers something else.
func (q *query) replyIn(packet []byte) *dnsmessage.Message {
	var parser dnsmessage.Parser
	header, err := parser.Start(packet)
	if err != nil || !header.Response || header.ID != q.id {
		return nil
	}
	reply := &dnsmessage.Message{Header: header}
	if header.Truncated || header.RCode != dnsmessage.RCodeSuccess && header.RCode != dnsmessage.RCodeNameError {
		return reply
	}
	questions, err := parser.AllQuestions()
	if err != nil || len(questions) != 1 || questions[0].Type != q.question.Type ||
		!strings.EqualFold(questions[0].Name.String(), q.question.Name.String()) {
		return nil
	}
	if reply.Answers, err = parser.AllAnswers(); err != nil {
		return nil
	}
	return reply
}

func receiveDatagram(conn net.Conn) ([]byte, error) {
	packet := make([]byte, 1500)
	n, err := conn.Read(packet)
	return packet[:n], err
}

func receiveFrame(conn net.Conn) ([]byte, error) {
	var length [2]byte
	if _, err := io.ReadFull(conn, length[:]); err != nil {
		return nil, err
	}
	packet := make([]byte, binary.BigEndian.Uint16(length[:]))
	_, err := io.ReadFull(conn, packet)
	return packet, err
}
