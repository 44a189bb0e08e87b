package cli

import (
	"bytes"
	"encoding/pem"
	"fmt"
	"strings"
	"time"

	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/pipeline"
)

// Request is the flags that say how one origin is asked.
type Request struct {
	Timeout      time.Duration  `group:"Asking:" default:"20s" help:"The time for one origin: DNS, redirects and body."`
	UserAgent    string         `group:"Asking:" placeholder:"TEXT" help:"The User-Agent header, in place of the project's own."`
	Contact      string         `group:"Asking:" placeholder:"URL" help:"Where site owners can reach you; goes into the User-Agent header."`
	Fallback     []string       `group:"Asking:" placeholder:"www,http" help:"What to try when a bare host name fails before any answer."`
	Exclude      string         `group:"Asking:" placeholder:"FILE" help:"Domains (with their subdomains) and networks never to ask, one a line."`
	ConnectTo    []string       `group:"Asking:" sep:"none" placeholder:"H1:P1:H2:P2" help:"Send connections for H1:P1 to H2:P2, as curl does. An empty part matches all."`
	CACert       string         `group:"Asking:" name:"cacert" placeholder:"FILE" help:"Certificates to trust, in PEM."`
	AllowPrivate bool           `group:"Asking:" help:"Ask loopback and private addresses too."`
	Resolver     string         `group:"Asking:" placeholder:"ADDR" help:"The DNS server to use, in place of the system's."`
	Encoding     input.Encoding `placeholder:"NAME" help:"The encoding of lists and other input that is not UTF-8, such as windows-1250. A robots.txt is always read as crawlers read it."`
}

// Options reads the files that the flags name.
func (r Request) Options() (options pipeline.FetchOptions, err error) {
	options = pipeline.FetchOptions{
		Timeout: r.Timeout, UserAgent: r.UserAgent, Contact: r.Contact, Fallback: r.Fallback,
		ConnectTo: r.ConnectTo, AllowPrivate: r.AllowPrivate, Resolver: r.Resolver,
	}
	if r.Timeout <= 0 {
		return options, fmt.Errorf("--timeout must be above 0, not %s", r.Timeout)
	}
	if r.CACert != "" {
		file, err := input.ReadText(r.CACert, "", "", nil)
		if err != nil {
			return options, fmt.Errorf("--cacert: %w", err)
		}
		if options.CACert = certificates([]byte(file)); options.CACert == "" {
			return options, fmt.Errorf("--cacert: %s holds no certificate in PEM", r.CACert)
		}
	}
	if r.Exclude != "" {
		text, err := ReadText(r.Exclude, r.Encoding, "#")
		if err != nil {
			return options, fmt.Errorf("--exclude: %w", err)
		}
		options.Exclude = strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' })
	}
	return options, nil
}

// certificates leaves out any private key in the file, since the options are stored.
func certificates(file []byte) string {
	var kept bytes.Buffer
	for block, rest := pem.Decode(file); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			kept.Write(pem.EncodeToMemory(block))
		}
	}
	return kept.String()
}

// ReadText reads the file that a flag names, and warns if it had to assume an encoding outside a comment.
func ReadText(path string, encoding input.Encoding, comment string) (string, error) {
	return input.ReadText(path, encoding, comment, func(w input.Warning) { Note("warning: " + w.Error()) })
}
