package main

import (
	"bufio"
	"cmp"
	"crypto/tls"
	"fmt"
	"hash/crc32"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/miekg/dns"
	"golang.org/x/time/rate"

	"github.com/robotscensus/robotscensus/internal/loopback"
)

// The conditions of the troubled web.
const (
	answerLatency = 200 * time.Millisecond
	lookupLatency = 400 * time.Millisecond
	resolverRate  = 150 // questions a second
	cdnRate       = 30  // requests a second
)

// The troubles on the crawler's own side.
const (
	uplinkLost   = "uplink lost"
	inspecting   = "a firewall inspects TLS"
	rejecting    = "a firewall rejects connections"
	denying      = "the resolver denies every name"
	notRecursing = "the resolver does not recurse"
)

// An episode is one of those, for a while.
type episode struct {
	trouble string
	lasts   time.Duration
}

// episodes begin when the resolver has found so many names.
var episodes = map[int64]episode{
	3000: {inspecting, 15 * time.Second}, 8000: {uplinkLost, 40 * time.Second}, 12_000: {rejecting, 15 * time.Second},
	16_000: {denying, 15 * time.Second}, 20_000: {notRecursing, 15 * time.Second},
}

// Its hosts are at 127.0.1.N, with N from these ranges.
const (
	cdnAddresses  = 6 // from 1
	parkedAddress = 7
	targetAddress = 8
	walledAddress = 9
	firstShop     = 10
	shopAddresses = 6
	firstOrdinary = 16
	lastAddress   = 250
)

// A troubledWeb is a resolver and servers for hosts named KIND-NUMBER.test.
// Without troubled, its resolver is sound.
type troubledWeb struct {
	troubled      bool
	resolver, cdn *rate.Limiter
	answered      atomic.Int64
	now           atomic.Pointer[episode]
	certificates  certificates
	ports         []*port
}

func kindAndNumber(host string) (kind string, number int) {
	kind, rest, _ := strings.Cut(strings.TrimSuffix(host, ".test"), "-")
	number, _ = strconv.Atoi(rest)
	return kind, number
}

// serveTroubledWeb serves until its standard input closes.
func serveTroubledWeb(troubled bool) error {
	w := &troubledWeb{troubled: troubled, resolver: rate.NewLimiter(resolverRate, resolverRate), cdn: rate.NewLimiter(cdnRate, cdnRate)}
	var err error
	if w.certificates, err = newCertificates(); err != nil {
		return err
	}
	w.now.Store(&episode{})
	config := &tls.Config{GetCertificate: w.certificate, SessionTicketsDisabled: true}
	announced := web{CACert: w.certificates.root}
	for usual, serve := range map[int]func(net.Conn){80: w.answer, 443: func(conn net.Conn) { w.answer(tls.Server(conn, config)) }} {
		p := &port{serve: serve}
		if err := p.open(); err != nil {
			return err
		}
		w.ports, announced.ConnectTo = append(w.ports, p), append(announced.ConnectTo, fmt.Sprintf(":%d::%d", usual, p.number))
	}
	questions, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	_ = questions.SetReadBuffer(4 << 20) // with less, it drops more of a burst
	go w.resolve(questions)
	announced.Resolver = questions.LocalAddr().String()
	return announce(announced)
}

// A port has the same number at each of the web's addresses.
type port struct {
	number    int
	serve     func(net.Conn)
	listeners []net.Listener
}

func (p *port) open() error {
	for address := 1; address <= lastAddress; address++ {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 1, byte(address)), Port: p.number})
		if err != nil {
			return fmt.Errorf("%w (the troubled web needs all of 127.0.1.0/24 on loopback, as on Linux)", err)
		}
		p.number, p.listeners = int(listener.Addr().(*net.TCPAddr).AddrPort().Port()), append(p.listeners, listener)
		go acceptAll(listener, p.serve)
	}
	return nil
}

func (p *port) close() {
	for _, listener := range p.listeners {
		listener.Close()
	}
	p.listeners = nil
}

func (w *troubledWeb) play(e episode) {
	w.now.Store(&e)
	defer w.now.Store(&episode{})
	if e.trouble == rejecting {
		for _, p := range w.ports {
			p.close()
			defer func() {
				if err := p.open(); err != nil {
					log.Fatal(err)
				}
			}()
		}
	}
	time.Sleep(e.lasts)
}

func (w *troubledWeb) certificate(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	kind, _ := kindAndNumber(hello.ServerName)
	byKind := w.certificates.byKind
	return cmp.Or(byKind[w.now.Load().trouble], byKind[kind], byKind["site"]), nil
}

var challenges = []string{
	"429 Too Many Requests\r\ncf-mitigated: challenge", "202 Accepted\r\nx-amzn-waf-action: challenge", "429 Too Many Requests\r\nx-vercel-mitigated: challenge",
}

func (w *troubledWeb) answer(conn net.Conn) {
	defer conn.Close()
	request, err := http.ReadRequest(bufio.NewReaderSize(conn, 1024))
	if err != nil {
		return
	}
	_, secure := conn.(*tls.Conn)
	head, body, latency := "200 OK", "User-agent: *\nDisallow: /private/\n", answerLatency
	switch kind, number := kindAndNumber(request.Host); {
	case kind == "silent", kind == "parked", kind == "stalling" && secure:
		_, _ = io.Copy(io.Discard, conn)
		return
	case kind == "resetting" && secure:
		return
	case kind == "cdn" && !w.cdn.Allow(), kind == "refusing", kind == "walled":
		head = "429 Too Many Requests\r\nRetry-After: 1"
	case kind == "challenged":
		head = challenges[number/shopAddresses%len(challenges)]
	case kind == "paid":
		head = "402 Payment Required"
	case kind == "proxied":
		head = "203 Non-Authoritative Information"
	case kind == "ranged":
		head = fmt.Sprintf("206 Partial Content\r\nContent-Range: bytes 0-%d/%d", len(body)-1, len(body))
	case kind == "untrailed":
		head, body = head+"\r\nContent-Encoding: gzip", withoutTrailer(body)
	case kind == "winding" && len(request.URL.RawQuery) < 6:
		head = "302 Found\r\nLocation: /robots.txt?x" + request.URL.RawQuery
	case kind == "moved":
		head = "301 Moved Permanently\r\nLocation: https://target.test/robots.txt\r\nX-Padding: " + strings.Repeat("x", 200_000)
	case kind == "target":
		latency /= 10 // or four connections to it would set the time of the whole crawl
	case kind == "issuer":
		body = string(w.certificates.intermediate)
	}
	time.Sleep(latency)
	fmt.Fprintf(conn, "HTTP/1.1 %s\r\nContent-Length: %d\r\n\r\n%s", head, len(body), body)
}

// withoutTrailer is gzip that lacks its checksum and length.
func withoutTrailer(text string) string {
	packed := gzipped(text)
	return packed[:len(packed)-8]
}

func (w *troubledWeb) resolve(questions net.PacketConn) {
	for packet := make([]byte, 512); ; {
		n, client, err := questions.ReadFrom(packet)
		if err != nil {
			return
		}
		reply := loopback.ReplyTo(packet[:n], func(name string) loopback.Record {
			if w.now.Load().trouble == notRecursing {
				return loopback.Record{NoRecursion: true, Referral: true}
			}
			code, address := w.lookUp(name)
			if address == 0 {
				return loopback.Record{Code: code}
			}
			return loopback.Record{Addresses: []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 1, byte(address)})}}
		})
		time.AfterFunc(lookupLatency, func() { _, _ = questions.WriteTo(reply, client) })
	}
}

func (w *troubledWeb) lookUp(name string) (code, address int) {
	kind, number := kindAndNumber(name)
	hash, trouble := crc32.ChecksumIEEE([]byte(name)), w.now.Load().trouble
	cached := strings.HasSuffix(name, ".example") || strings.HasSuffix(name, ".test") && hash%10 == 0
	switch {
	case w.troubled && !w.resolver.Allow():
		return []int{dns.RcodeRefused, dns.RcodeServerFailure}[hash%2], 0
	case trouble == uplinkLost && !cached, kind == "lame":
		return dns.RcodeServerFailure, 0
	case trouble == denying, kind == "dead", !strings.HasSuffix(name, ".test"):
		return dns.RcodeNameError, 0
	}
	if next, begins := episodes[w.answered.Add(1)]; begins && w.troubled {
		go w.play(next)
	}
	switch kind {
	case "cdn":
		return dns.RcodeSuccess, 1 + number%cdnAddresses
	case "shop", "challenged":
		return dns.RcodeSuccess, firstShop + number%shopAddresses
	case "walled":
		return dns.RcodeSuccess, walledAddress
	case "parked":
		return dns.RcodeSuccess, parkedAddress
	case "target":
		return dns.RcodeSuccess, targetAddress
	}
	return dns.RcodeSuccess, firstOrdinary + number%(lastAddress-firstOrdinary+1)
}
