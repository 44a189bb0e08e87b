package cli

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/pipeline"
)

const (
	lineEvery         = 10 * time.Second
	lineAboveBarEvery = 25 * time.Second
)

// console is standard error, where a bar and lines of text must take turns.
type console struct {
	sync.Mutex
	terminal bool
	stage    string
	bar      *progressbar.ProgressBar
	lastLine time.Time
}

var stderr = console{terminal: term.IsTerminal(int(os.Stderr.Fd()))}

// Note writes one line to standard error.
func Note(message string) { stderr.line(plaintext.Printable(withoutPasswords(message))) }

// EndProgress takes the bar away, so that a result can be printed.
func EndProgress() {
	stderr.Lock()
	defer stderr.Unlock()
	stderr.endStage()
}

func (c *console) endStage() {
	if c.bar != nil {
		_ = c.bar.Clear() // progress that cannot be shown is no reason to stop
	}
	c.stage, c.bar = "", nil
}

func (c *console) line(text string) {
	c.Lock()
	defer c.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear()
	}
	fmt.Fprintln(os.Stderr, text)
}

// progress draws a bar on a terminal, and writes an occasional line: there, only
// if it has something to add to the bar.
func (c *console) progress(p pipeline.Progress) {
	c.Lock()
	defer c.Unlock()
	if p.Stage != c.stage {
		c.endStage()
		c.stage, c.lastLine = p.Stage, time.Now()
		if c.terminal {
			c.bar = newBar(p)
		}
	}
	due := time.Since(c.lastLine) >= lineEvery
	if c.bar != nil {
		if due = p.Waiting != "" && time.Since(c.lastLine) >= lineAboveBarEvery; due {
			_ = c.bar.Clear()
		}
	}
	if due {
		c.lastLine = time.Now()
		fmt.Fprintln(os.Stderr, progressLine(p))
	}
	if c.bar != nil {
		_ = c.bar.Set64(p.Done)
	}
}

func progressLine(p pipeline.Progress) string {
	line := p.Stage + ": " + plaintext.Number(p.Done)
	if p.Total > 0 {
		line += " of " + plaintext.Number(p.Total)
	}
	if line += " " + p.Unit; p.Waiting != "" {
		line += "; " + plaintext.Printable(p.Waiting)
	}
	return line
}

func newBar(p pipeline.Progress) *progressbar.ProgressBar {
	total := p.Total
	if total == 0 {
		total = -1 // a spinner
	}
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(p.Stage),
		progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString(p.Unit),
		progressbar.OptionShowBytes(p.Unit == "bytes"), progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish())
}
