package origin

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// fileEndings are no top-level domains. They end titles such as "hosts.csv".
var fileEndings = []string{"csv", "tsv", "txt", "json", "jsonl", "xls", "xlsx", "ods", "gz", "pdf", "doc", "docx",
	"htm", "html", "php", "xml", "js", "png", "jpg", "jpeg", "gif", "svg"}

// ParseCell is Parse for a host as a list has it: perhaps after a
// bullet, in quotes of some kind, or before a comment.
func ParseCell(text string) (Origin, bool, error) {
	host := text
	if before, _, found := strings.Cut(host, " #"); found {
		host = before
	}
	if bullet, after, found := strings.Cut(host, " "); found && (bullet == "-" || bullet == "*" || bullet == "•") {
		host = after
	}
	host = TrimSpace(host)
	if host != "" && !isLetter(host[0]) {
		host = strings.Trim(strings.TrimPrefix(host, "="), "\"'`‘’“”„«»<>")
	}
	o, bare, err := parseOrigin(host)
	if err == nil && bare && slices.Contains(fileEndings, ending(o.Host)) {
		err = errFileName
	}
	if err != nil {
		return Origin{}, false, &originError{text, err}
	}
	return o, bare, nil
}

var errFileName = errors.New("it looks like a file name")

func ending(host string) string { return host[strings.LastIndexByte(host, '.')+1:] }

// A Kind says how surely a cell names a site. A greater one is surer.
type Kind int

// The kinds of cell.
const (
	None    Kind = iota
	Dotted       // a name under no known top-level domain, such as "john.smith"
	Address      // an IP address
	Site
)

// reservedEndings are the top-level domains of tests and private networks.
var reservedEndings = []string{"test", "example", "invalid", "localhost", "local", "internal", "lan", "corp", "home"}

// KindOf judges a cell by its start. A cell of several URLs is a Site: it is a
// bad row, but shows where the hosts are.
func KindOf(cell string) Kind {
	o, bare, err := ParseCell(cell[:min(len(cell), 1024)])
	if errors.Is(err, errSeveral) {
		return Site
	} else if err != nil {
		return None
	}
	last := ending(o.Host)
	if strings.Contains(o.Host, ":") || isDigit(last[0]) {
		return Address
	}
	if _, known := publicsuffix.PublicSuffix("a.b." + last); known || !bare || IsListed(o.Host) || slices.Contains(reservedEndings, last) {
		return Site
	}
	return Dotted
}

// IsHost reports whether a cell is of any kind but None.
func IsHost(cell string) bool { return KindOf(cell) != None }

// IsListed reports whether a name ends in a public suffix. Some top-level
// domains, such as "za", are listed only with a label before them.
func IsListed(host string) bool {
	suffix, icann := publicsuffix.PublicSuffix(host)
	return icann || strings.Contains(suffix, ".")
}
