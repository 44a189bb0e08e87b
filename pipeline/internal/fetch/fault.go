package fetch

import (
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"syscall"

	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
)

// fault is why a request ended without a complete answer.
type fault struct {
	failure capture.Failure
	text    string
	badLuck bool  // worth the one retry
	doubt   doubt // what must be seen to work before the site is blamed
	noRoute error // the outage that this is, unless another IPv4 address answers
	stop    error // not the site's failure at all: the run ends with this
}

// stage says where in an exchange an error came, and what an error means there
// when it is neither a timeout nor a lost connection.
type stage struct {
	during  string
	failure capture.Failure
}

var (
	connecting  = stage{"while connecting", capture.FailureConnect}
	handshaking = stage{"during the TLS handshake", capture.FailureTLS}
	readingHead = stage{"before the end of the headers", capture.FailureProtocol}
	readingBody = stage{"before the end of the body", capture.FailureProtocol}
)

func (f *Fetcher) exchangeFault(at stage, err error, r route) *fault {
	var unknownAuthority x509.UnknownAuthorityError
	switch failure := capture.FailureOf(err); {
	case isExhaustion(err):
		return exhaustionFault(err)
	case failure == capture.FailureDecode, failure == capture.FailureHeaderTooLarge:
		return &fault{failure: failure, text: err.Error()}
	case f.trustsNobody && errors.As(err, &unknownAuthority):
		return &fault{stop: fmt.Errorf("%w: it trusts no certificate authority; install ca-certificates or give --cacert", ErrOutage)}
	case isTimeout(err):
		return &fault{failure: capture.FailureTimeout, text: "timed out " + at.during, badLuck: true, doubt: r.doubt()}
	case isUnroutable(err):
		lost := &fault{failure: capture.FailureReset, text: plainText(err), badLuck: true, doubt: r.doubt()}
		if at == connecting {
			lost.failure = capture.FailureConnect
		}
		return lost
	case isAny(err, io.EOF, io.ErrUnexpectedEOF):
		return &fault{failure: capture.FailureReset, text: "connection closed " + at.during, badLuck: true}
	case isAny(err, syscall.ECONNRESET, syscall.ECONNABORTED, syscall.EPIPE):
		return &fault{failure: capture.FailureReset, text: "connection reset " + at.during, badLuck: true}
	}
	return &fault{failure: at.failure, text: plainText(err)}
}

func (f *Fetcher) lookupFault(host string, err error, outOfTime bool) *fault {
	problem := &fault{failure: capture.FailureDNS, text: "lookup " + host + ": " + plainText(err)}
	switch {
	case isExhaustion(err):
		return exhaustionFault(err)
	case !isDeadName(err):
		problem.badLuck, problem.doubt = true, doubtResolver
		if outOfTime {
			problem.failure = capture.FailureTimeout
		}
	case !f.resolver.chosen:
		problem.doubt = doubtResolver
	}
	return problem
}

func exhaustionFault(err error) *fault {
	return &fault{stop: fmt.Errorf("%w: %s; raise the limit (ulimit -n) or lower --concurrency", ErrOutage, plainText(err))}
}

// plainText leaves out the socket's addresses, so that equal causes read alike.
func plainText(err error) string {
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Addr != nil {
		return op.Err.Error()
	}
	return err.Error()
}

func isTimeout(err error) bool {
	timeout, ok := errors.AsType[net.Error](err)
	return ok && timeout.Timeout()
}

func isExhaustion(err error) bool {
	return isAny(err, syscall.EMFILE, syscall.ENFILE, syscall.ENOBUFS, syscall.ENOMEM)
}

// isUnroutable is true of errors that either end of the path may cause.
func isUnroutable(err error) bool {
	return isAny(err, syscall.ENETUNREACH, syscall.ENETDOWN, syscall.EHOSTUNREACH, syscall.EHOSTDOWN,
		syscall.EADDRNOTAVAIL, syscall.EPERM, syscall.EACCES)
}

func isAny(err error, kinds ...error) bool {
	for _, kind := range kinds {
		if errors.Is(err, kind) {
			return true
		}
	}
	return false
}
