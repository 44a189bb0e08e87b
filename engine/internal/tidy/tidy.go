// Package tidy takes the dead rules out of a file.
package tidy

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/draft"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// Result is a tidied file. Its caller has yet to prove it equal to the old one.
type Result struct {
	Body      []byte
	Reasons   []reach.Reason // for each rule of the old file; NoReason if it stays
	Escaped   []int32        // the rules that are now escaped
	Unescaped int            // raw rules for whose escapes there is no room
	Undecided int
	Padding   int // bytes of comment that keep the unread lines unread
}

// Body tidies a body, given also as rfc9309 reads it. It leaves the lines of keep as they are.
func Body(body []byte, file *parse.File, keep map[int]bool) Result {
	var r Result
	r.Reasons, r.Undecided = removable(file, reach.Prove(file), keep, len(file.Rules)+1)
	d := draft.New(body)
	read := 0
	for s := scan.New(file.Text.Content, scan.Strict); s.Next(); {
		read++
	}
	for g := range int32(len(file.Groups)) {
		end := read
		if int(g)+1 < len(file.Groups) {
			end = file.GroupLine(g+1) - 1
		}
		r.removeFrom(file, g, d, end)
	}
	r.escape(file, d, read, keep)
	r.Padding = keepUnread(d, read)
	r.Body = d.Bytes()
	return r
}

// removeFrom removes the dead rules of a group whose last line is end.
func (r *Result) removeFrom(file *parse.File, group int32, d *draft.Draft, end int) {
	rules := file.Groups[group].Rules
	for i := rules.Start; i < rules.End; i++ {
		if r.Reasons[i] != reach.NoReason {
			d.Lines[file.Rules[i].Line-1].Replace("")
		}
	}
	emptied := rules.Len() > 0 && !slices.Contains(r.Reasons[rules.Start:rules.End], reach.NoReason)
	isEmptyRule := func(l draft.Line) bool { return l.IsRule() && l.Value == "" }
	// With no rule line at all, the group would run on into the next.
	if emptied && !slices.ContainsFunc(d.Lines[file.GroupLine(group):end], isEmptyRule) {
		d.Lines[file.Rules[rules.Start].Line-1].Replace("Disallow:")
	}
}

// escape rewrites the raw rules, unless that would push a line that is read past the limit.
func (r *Result) escape(file *parse.File, d *draft.Draft, read int, keep map[int]bool) {
	size := d.Size(read)
	for i, rule := range file.Rules {
		if growth := len(pattern.EscapeHigh(rule.Value)) - len(rule.Value); growth > 0 && !keep[int(rule.Line)] && r.Reasons[i] == reach.NoReason {
			r.Escaped, size = append(r.Escaped, int32(i)), size+growth
		}
	}
	if size > scan.Limit {
		r.Escaped, r.Unescaped = nil, len(r.Escaped)
	}
	for _, i := range r.Escaped {
		d.Lines[file.Rules[i].Line-1].SetValue(pattern.EscapeHigh(file.Rules[i].Value))
	}
}

// keepUnread pads a file that has shrunk, or lines that were past the limit would begin to count.
func keepUnread(d *draft.Draft, read int) (bytes int) {
	at := slices.IndexFunc(d.Lines[read:], func(l draft.Line) bool { return l.Kind != scan.Blank && !l.Is("sitemap") })
	if at < 0 {
		return 0
	}
	first := &d.Lines[read+at]
	// A line is read if the first byte of its end is within the limit.
	short := scan.Limit + 1 - (d.Size(read+at) + len(first.Raw) + min(len(first.End), 1))
	if short <= 0 {
		return 0
	}
	line := "# Padding: it keeps the lines below past the 500 KiB that crawlers read." + d.LineEnd
	padding := strings.Repeat(line, (short+len(line)-1)/len(line))
	first.Text = padding + first.Text
	return len(padding)
}
