package fetch

import (
	"bytes"
	"context"
	"net"
	"os"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robotscensus/robotscensus/internal/loopback"
)

// Most tests here are about timeouts and waits. They run on synctest's clock, which
// moves only when every goroutine waits, so the machine's speed changes no result.
// A real socket would stop that clock, so their connections are in memory.

// latency is how long a connection or a DNS reply takes.
const latency = time.Millisecond

// simulate runs a test on a clock of its own, beside others.
func simulate(t *testing.T, test func(*testing.T)) {
	t.Parallel()
	synctest.Test(t, test)
}

func simulateCase(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { simulate(t, test) })
}

// socket reads from one net.Pipe and writes to another through a queue, since TLS and HTTP count on a buffer.
type socket struct {
	net.Conn
	queue   chan []byte // nil ends it
	ended   chan struct{}
	closing sync.Once
}

func newSocket(in, out net.Conn) *socket {
	s := &socket{Conn: in, queue: make(chan []byte, 16), ended: make(chan struct{})}
	go func() {
		defer close(s.ended)
		defer out.Close()
		for packet := <-s.queue; packet != nil; packet = <-s.queue {
			if _, err := out.Write(packet); err != nil {
				return
			}
		}
	}()
	return s
}

func (s *socket) send(packet []byte) error {
	select {
	case s.queue <- packet:
		return nil
	case <-s.ended:
		return os.NewSyscallError("write", syscall.EPIPE)
	}
}

func (s *socket) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	return len(p), s.send(bytes.Clone(p))
}

func (s *socket) Close() error {
	err := s.Conn.Close()
	s.closing.Do(func() { _ = s.send(nil) })
	return err
}

// dialTCP connects to a server that hands the connection to serve, and then closes it.
func dialTCP(ctx context.Context, serve func(net.Conn)) (net.Conn, error) {
	if !sleep(ctx, latency) {
		return nil, ctx.Err()
	}
	clientIn, serverOut := net.Pipe()
	serverIn, clientOut := net.Pipe()
	go func() {
		server := newSocket(serverIn, serverOut)
		defer server.Close()
		serve(server)
	}()
	return newSocket(clientIn, clientOut), nil
}

// datagramPipe is one end of a net.Pipe that is taken for UDP.
type datagramPipe struct {
	net.Conn
	packetMethods
}

// packetMethods lies one level down, so that net.Conn has the methods that both define.
type packetMethods struct{ net.PacketConn }

// dialDNS connects to a resolver that takes one question.
func dialDNS(lookUp func(string) loopback.Record) net.Conn {
	client, server := net.Pipe()
	go func() {
		question := make([]byte, 512)
		if n, err := server.Read(question); err == nil {
			time.Sleep(latency)
			if reply := loopback.ReplyTo(question[:n], lookUp); reply != nil {
				_, _ = server.Write(reply)
			}
		}
	}()
	return datagramPipe{Conn: client}
}
