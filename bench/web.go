package main

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// webVariable makes this program the loopback web. The web is a process of its
// own, so that its CPU time is on neither side of a comparison.
const webVariable = "BENCH_WEB"

// A webPlan says what the hosts site0.test, site1.test and so on serve.
type webPlan struct {
	Archives []string
	// Variants, if it is not 0, is how many distinct bodies to make from the archives' own.
	Variants int
	Latency  time.Duration
	// Documents makes some robots.txt files name a licence.
	Documents bool
	// Resolver, if it is "clean" or "troubled", serves a troubledWeb in place of all that.
	Resolver string
}

// A web is a running loopback web, served over TLS.
type web struct {
	Address, CACert string
	Resolver        string // of a troubledWeb, which has it and ConnectTo in place of an Address
	ConnectTo       []string
	close           func()
}

func siteName(i int) string { return "site" + strconv.Itoa(i) + ".test" }

func startWeb(plan webPlan) (*web, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(plan)
	if err != nil {
		return nil, err
	}
	server := exec.Command(self)
	server.Env, server.Stderr = append(os.Environ(), webVariable+"="+string(encoded)), os.Stderr
	lifeline, err := server.StdinPipe()
	if err != nil {
		return nil, err
	}
	announcement, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	w := &web{close: func() { lifeline.Close(); _ = server.Wait() }}
	return w, json.NewDecoder(announcement).Decode(w)
}

// serveWeb serves until its standard input closes.
func serveWeb(encodedPlan string) error {
	var plan webPlan
	if err := json.Unmarshal([]byte(encodedPlan), &plan); err != nil {
		return err
	}
	if plan.Resolver != "" {
		return serveTroubledWeb(plan.Resolver == "troubled")
	}
	var bodies []string
	for _, path := range plan.Archives {
		more, err := archiveBodies(path)
		if err != nil {
			return err
		}
		for _, body := range more {
			bodies = append(bodies, string(body))
		}
	}
	issued, err := newCertificates()
	if err != nil {
		return err
	}
	listening := net.ListenConfig{KeepAlive: -1}
	listening.SetMultipathTCP(false)
	listener, err := listening.Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	config := &tls.Config{Certificates: []tls.Certificate{*issued.byKind["site"]}, SessionTicketsDisabled: true}
	var unnamed atomic.Int64
	robots := func(request *http.Request) (site int, body, added string) {
		site, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(request.Host, "site"), ".test"))
		if err != nil { // a client that asks by address gets each body in turn
			site = int(unnamed.Add(1))
		}
		if plan.Variants == 0 {
			return site, bodies[site%len(bodies)], ""
		}
		i := site % plan.Variants
		return site, bodies[i%len(bodies)], fmt.Sprintf("\nDisallow: /section-%d/\n", i)
	}
	answer := func(socket net.Conn) {
		conn := tls.Server(newBufferedConn(socket), config)
		defer conn.Close()
		for input, open := bufio.NewReaderSize(conn, 1024), true; open; {
			request, err := http.ReadRequest(input)
			if err != nil {
				return
			}
			site, body, added := robots(request)
			status, headers := "200 OK", "Content-Type: text/plain"
			if request.URL.Path != "/robots.txt" {
				status, headers, body = otherDocument(site, request.URL.Path)
				added = ""
			} else if plan.Documents && site%documentShare == 0 {
				body = "License: /license.xml\n" + body
			}
			if open = !request.Close; !open {
				headers += "\r\nConnection: close"
			}
			time.Sleep(plan.Latency)
			fmt.Fprintf(conn, "HTTP/1.1 %s\r\nDate: %s\r\nServer: bench\r\n%s\r\nCache-Control: max-age=3600\r\nContent-Length: %d\r\n\r\n%s%s",
				status, time.Now().UTC().Format(http.TimeFormat), headers, len(body)+len(added), body, added)
		}
	}
	go acceptAll(listener, answer)
	return announce(web{Address: listener.Addr().String(), CACert: issued.root})
}

// acceptAll keeps its goroutines, since a fresh one would grow its stack anew for every handshake.
func acceptAll(listener net.Listener, serve func(net.Conn)) {
	idle := make(chan net.Conn)
	for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
		select {
		case idle <- conn:
		default:
			go func(conn net.Conn) {
				for ; ; conn = <-idle {
					serve(conn)
				}
			}(conn)
		}
	}
}

// bufferedConn sends the records of an answer, and the alert that ends it, in one system call.
type bufferedConn struct {
	net.Conn
	output *bufio.Writer
}

var outputs = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 32<<10) }}

func newBufferedConn(socket net.Conn) bufferedConn {
	c := bufferedConn{socket, outputs.Get().(*bufio.Writer)}
	c.output.Reset(socket)
	return c
}

func (c bufferedConn) Write(p []byte) (int, error) { return c.output.Write(p) }

func (c bufferedConn) Read(p []byte) (int, error) {
	if err := c.output.Flush(); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}

// SetWriteDeadline does nothing: TLS forbids writes with it once it has written its last alert.
func (bufferedConn) SetWriteDeadline(time.Time) error { return nil }

func (c bufferedConn) Close() error {
	defer outputs.Put(c.output)
	return errors.Join(c.output.Flush(), c.Conn.Close())
}

// announce tells startWeb where the web is, and waits until standard input closes.
func announce(w web) error {
	if err := json.NewEncoder(os.Stdout).Encode(w); err != nil {
		return err
	}
	_, err := io.Copy(io.Discard, os.Stdin)
	return err
}
