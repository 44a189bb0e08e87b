// Package generate writes a file from a policy, or works a policy into an existing file.
package generate

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
	"github.com/robotscensus/robotscensus/engine/terms"
)

// Stance is what a crawler is given before its own paths.
type Stance uint8

// The stances.
const (
	Unchanged Stance = iota // what it has in the existing file, and the shared rules
	Admitted                // the same, but any block of the whole site is lifted
	Blocked                 // nothing
)

// Wishes are what a file is to say. The zero value is ready for use.
type Wishes struct {
	// Uses are for every crawler and path. One that is Unstated stays as the existing file has it.
	Uses terms.Preferences

	crawlers []*crawler
	shared   []rule
	sitemaps []string
}

type crawler struct {
	name, token string
	stance      Stance
	own         []rule
}

type rule struct {
	allow bool
	value string
}

var blockAll = rule{false, "/"}

func (r rule) opposite() rule { return rule{!r.allow, r.value} }

func (r rule) String() string {
	if r.allow {
		return "Allow: " + r.value
	}
	return scan.Trim("Disallow: " + r.value)
}

func (w *Wishes) find(token string) *crawler {
	if i := slices.IndexFunc(w.crawlers, func(c *crawler) bool { return c.token == token }); i >= 0 {
		return w.crawlers[i]
	}
	return nil
}

func (w *Wishes) stanceOf(token string) Stance {
	if c := w.find(token); c != nil {
		return c.stance
	}
	return Unchanged
}

func (w *Wishes) named(name string) (*crawler, error) {
	token := parse.RFC9309.Token(name)
	if token == "" || token != scan.Lower(name) {
		return nil, fmt.Errorf("%q is not a crawler's token, which has only letters, digits, '-', '_' and '.'", name)
	}
	if w.find(token) == nil {
		w.crawlers = append(w.crawlers, &crawler{name: name, token: token})
	}
	return w.find(token), nil
}

// Set gives a crawler, or the wildcard, a stance in place of any that it had.
func (w *Wishes) Set(name string, stance Stance) error {
	c, err := w.named(name)
	if err == nil {
		c.stance = stance
	}
	return err
}

// AddRule adds a rule for one crawler, or for all if there is no name. It returns the value as it will be written.
func (w *Wishes) AddRule(name string, allow bool, path string) (value string, err error) {
	if err := checkValue(path); err != nil {
		return "", err
	}
	if _, ok := pattern.OwnPath(path); !ok {
		return "", fmt.Errorf("the path %q must start with / or *", path)
	}
	r, list := rule{allow, strings.ReplaceAll(pattern.EscapeHigh(path), " ", "%20")}, &w.shared
	if name != "" {
		c, err := w.named(name)
		if err != nil {
			return "", err
		}
		list = &c.own
	}
	if slices.Contains(*list, r.opposite()) {
		return "", fmt.Errorf("%q is both allowed and disallowed", path)
	}
	*list = overlay(*list, r)
	return r.value, nil
}

// AddSitemap adds a Sitemap line.
func (w *Wishes) AddSitemap(address string) error {
	if err := checkValue(address); err != nil {
		return err
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return fmt.Errorf("the sitemap %q must be a full http or https URL", address)
	}
	if address = strings.ReplaceAll(address, " ", "%20"); !slices.Contains(w.sitemaps, address) {
		w.sitemaps = append(w.sitemaps, address)
	}
	return nil
}

func checkValue(value string) error {
	switch {
	case strings.ContainsFunc(value, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }):
		return fmt.Errorf("%q holds a line break or another control character", value)
	case strings.Contains(value, "#"):
		return fmt.Errorf("%q holds a #, which starts a comment; crawlers never send a fragment, and the character itself is %%23", value)
	case strings.TrimSpace(value) != value:
		return fmt.Errorf("%q starts or ends with a space", value)
	}
	return nil
}

// overlay adds rules to a list, each once and in place of its opposite.
func overlay(list []rule, rules ...rule) []rule {
	list = slices.Clone(list)
	for _, r := range rules {
		if !slices.Contains(list, r) {
			list = append(slices.DeleteFunc(list, func(old rule) bool { return old == r.opposite() }), r)
		}
	}
	return list
}
