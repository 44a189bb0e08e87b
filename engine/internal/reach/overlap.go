package reach

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

// filler stands for "anything" in a general path. It starts a comment, so no
// pattern holds it and only a star can match it. Whatever matches a general
// path therefore matches every path made by putting other text in its place.
const filler = '#'

// A shape is a pattern in a form that is easy to combine: it starts with '/',
// no two stars touch, and it matches whole paths, so a prefix ends in a star.
type shape string

// shapesOf gives the shapes that together match the paths that p matches.
func shapesOf(p *pattern.Pattern) []shape {
	text := singleStars(p.Text)
	if !p.Anchored {
		text += "*"
	}
	switch {
	case strings.HasPrefix(text, "/"):
		return []shape{shape(text)}
	case strings.HasPrefix(text, "*/"):
		return []shape{shape("/" + text), shape(text[1:])}
	case strings.HasPrefix(text, "*"):
		return []shape{shape("/" + text)}
	}
	return nil
}

func singleStars(text string) string {
	for strings.Contains(text, "**") {
		text = strings.ReplaceAll(text, "**", "*")
	}
	return text
}

// general is the shape's most general path.
func (s shape) general() string { return strings.ReplaceAll(string(s), "*", string(filler)) }

// run is the text before the first star.
func (s shape) run() shape {
	if star := strings.IndexByte(string(s), '*'); star >= 0 {
		return s[:star]
	}
	return s
}

// overlap lists the most general paths that two shapes both match: every path
// that they both match is one of these with other text in place of the fillers.
type overlap struct {
	budget *pattern.Budget
	found  func(general string) (stop bool)
	path   []byte
}

const stepsPerBranch = 30

// walk extends the path in every way that matches both a and b, and reports whether to stop.
func (o *overlap) walk(a, b shape) (stop bool) {
	mark := len(o.path)
	stop = o.extend(a, b)
	o.path = o.path[:mark]
	return stop
}

func (o *overlap) extend(a, b shape) (stop bool) {
	shared := 0
	for shared < len(a) && shared < len(b) && a[shared] == b[shared] && a[shared] != '*' {
		shared++
	}
	if !o.budget.Spend(stepsPerBranch + shared) {
		return true
	}
	o.path = append(o.path, a[:shared]...)
	a, b = a[shared:], b[shared:]
	if b == "*" || b != "" && b[0] == '*' && a != "*" {
		a, b = b, a
	}
	switch {
	case a == "*" || a == "" && b == "":
		o.path = append(o.path, b.general()...)
		return !o.budget.Spend(len(o.path)) || o.found(string(o.path))
	case a == "" || b == "" || a[0] != '*':
		return false
	case b[0] == '*':
		o.path = append(o.path, filler)
		return o.walk(a[1:], b) || o.walk(a, b[1:])
	}
	return o.absorb(a, b)
}

// absorb lets the star that starts a take the run that starts b, or the first part of it.
func (o *overlap) absorb(a, b shape) (stop bool) {
	next, run := a[1:].run(), b.run()
	if !o.budget.Spend(2 * (len(next) + len(run))) {
		return true
	}
	// A run that a star follows loses nothing by standing at the first place where it fits.
	if at := strings.Index(string(run), string(next)); at >= 0 && 1+len(next) < len(a) {
		o.path = append(o.path, run[:at+len(next)]...)
		return o.walk(a[1+len(next):], b[at+len(next):])
	}
	o.path = append(o.path, run...)
	if o.walk(a, b[len(run):]) {
		return true
	}
	for n := 1; n <= min(len(next), len(run)); n++ {
		if !o.budget.Spend(2 + n/16) {
			return true
		}
		if run[len(run)-n:] == next[:n] && o.walk(a[1+n:], b[len(run):]) {
			return true
		}
	}
	return false
}
