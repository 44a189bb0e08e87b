package library

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// The body is decoded as Scrapy 2.14.2 does it.
var protego = Library{
	Name: "protego", Title: "Protego 0.5.0 (Scrapy)",
	read: readProtego, choose: chooseProtego, patterns: patternsOfProtego, path: pathInProtego, score: byRank,
	keptInRules: star | query | pathEquals | doubleSlash, keptInPaths: query | doubleSlash | indexPage,
}

var protegoKeys = [...]struct {
	key  string
	kind scan.Kind
}{
	{"user-agent", scan.UserAgent}, {"useragent", scan.UserAgent}, {"user agent", scan.UserAgent}, {"allow", scan.Allow},
	{"disallow", scan.Disallow}, {"dissallow", scan.Disallow}, {"dissalow", scan.Disallow},
	{"disalow", scan.Disallow}, {"diasllow", scan.Disallow}, {"disallaw", scan.Disallow},
	{"sitemap", scan.Other}, {"sitemaps", scan.Other}, {"site-map", scan.Other}, {"host", scan.Other},
	{"crawl-delay", scan.Other}, {"crawl delay", scan.Other}, {"request-rate", scan.Other}, {"request rate", scan.Other},
}

func readProtego(f *File, source Source) {
	decode := func(text string) string { return strings.TrimPrefix(strings.ToValidUTF8(text, ""), scan.BOM) }
	f.Lines = source.lines(decode, pythonLineEnds, isPythonSpace)
	shared := source.Lines != nil
	for i := range f.Lines {
		if kind := f.Lines[i].Kind; kind != scan.Other && kind != scan.Invalid {
			continue
		}
		if line := forgive(f.Lines[i]); line.Kind != f.Lines[i].Kind {
			if shared {
				f.Lines, shared = slices.Clone(f.Lines), false
			}
			f.Lines[i] = line
		}
	}
	f.group(protegoRole)
	f.addNamesWithoutStars()
}

// forgive reads a line whose key is misspelt or has no colon.
func forgive(line scan.Line) scan.Line {
	for _, known := range &protegoKeys {
		if line.Kind == scan.Other && line.HasKey(known.key) {
			line.Kind = known.kind
			break
		}
		if value, ok := strings.CutPrefix(line.Key, known.key); ok && line.Kind == scan.Invalid && strings.HasPrefix(value, " ") {
			line.Kind, line.Key, line.Value = known.kind, known.key, strings.TrimFunc(value, isPythonSpace)
			break
		}
	}
	return line
}

func protegoRole(line *scan.Line) role {
	switch {
	case line.Kind == scan.UserAgent && line.Value == "", line.Kind == scan.Other && line.Key == "":
		return reopensRun
	case line.Kind == scan.UserAgent:
		return naming
	case pythonRole(line) == delay:
		return delay
	case line.Kind == scan.Other:
		return record
	}
	return nothing
}

func (f *File) addNamesWithoutStars() {
	for i := range f.Names {
		f.Names[i].Text = lower(f.Names[i].Text)
	}
	written := len(f.Names)
	for _, n := range f.Names {
		if starless := strings.ReplaceAll(n.Text, "*", ""); starless != n.Text && starless != "" {
			n.Text = starless
			f.Names = append(f.Names, n)
		}
	}
	if len(f.Names) > written {
		slices.SortStableFunc(f.Names, func(a, b Name) int { return int(a.Line - b.Line) })
	}
}

func chooseProtego(f *File, chosen []*Name, caller string, _ *pattern.Budget) []*Name {
	var best *Name
	chosen = f.namedWithin(chosen, lower(caller))
	for _, n := range chosen {
		if best == nil || utf8.RuneCountInString(n.Text) > utf8.RuneCountInString(best.Text) {
			best = n
		}
	}
	if best == nil {
		return f.named(chosen, parse.Wildcard)
	}
	if utf8.RuneCountInString(best.Text) == 1 {
		if wildcard := f.named(nil, parse.Wildcard); len(wildcard) > 0 && wildcard[0].Line < best.Line {
			return wildcard
		}
	}
	return slices.DeleteFunc(chosen, func(n *Name) bool { return n.Text != best.Text })
}

var (
	keptInURL, keptInPattern = setOf("/%"), setOf("/%*$")
	rawInURL, rawInPattern   = setOf(unreserved + "/%"), setOf(unreserved + "/%*=")
)

func pathInProtego(url string) string {
	url = withoutTabs(url)
	path, rest := splitPythonPath(url)
	respelled := escape(unescape(path, keptInURL), rawInURL)
	if respelled == path && len(path)+len(rest) == len(url) {
		return url
	}
	return respelled + rest
}

func patternsOfProtego(list []pattern.Pattern, value string, allow bool, rule int32) []pattern.Pattern {
	spellings := []string{value}
	if strings.IndexByte(value, '$') >= 0 {
		spellings = append(spellings, strings.ReplaceAll(value, "$", "%24"))
	}
	for _, written := range spellings {
		text := spellForProtego(written)
		if text == "" {
			continue
		}
		length := utf8.RuneCountInString(text)
		if before, after, ok := strings.Cut(text, "*$*"); !ok {
			list = pattern.AppendSpelled(list, text, length, allow, rule)
		} else if strings.Trim(after, "*$") == "" {
			list = pattern.AppendSpelled(list, before+"*", length, allow, rule)
		}
		if allow && strings.HasSuffix(text, "/index.html") {
			list = patternsOfProtego(list, strings.TrimSuffix(text, "index.html")+"$", allow, rule)
		}
	}
	return list
}

func spellForProtego(value string) string {
	url, last, host := value, "", ""
	if strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://") {
		url = "/" + url
	}
	if end := len(url) - 1; end >= 0 && (url[end] == '?' || url[end] == ';' || url[end] == '$') {
		url, last = url[:end], url[end:]
	}
	if strings.HasPrefix(url, "/") {
		url = withoutTabs(url)
	} else {
		_, host, url = splitPythonStart(url)
	}
	path, rest := splitPythonPath(url)
	respelled := escape(unescape(path, keptInPattern), rawInPattern)
	if respelled == path && strings.HasPrefix(value, path) && len(path)+len(last)+len(rest) == len(value) && (last == "" || rest == "") {
		return value
	}
	return prefixed("//", host) + respelled + last + rest
}
