package pages

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/engine/internal/library"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

// A Gap is the pages on which another reading of the file gives some crawler another verdict.
type Gap struct {
	Pages int
	// These are of the first that was found.
	Page  int
	Token string
	Line  int

	has []bool
}

func (s *Site) add(g *Gap, page int, token string, line int32) {
	if s.budget.Spent() { // the verdict means nothing
		return
	}
	if g.has == nil {
		g.has, g.Page, g.Token, g.Line = make([]bool, len(s.sent)), page, token, int(line)
	}
	if !g.has[page] {
		g.has[page] = true
		g.Pages++
	}
}

// Gaps are those of one site. If their budget ends, they have only the pages found so far.
type Gaps struct {
	LetterCase    Gap // allowed, but disallowed if letter case is ignored
	Delimiter     Gap // allowed, but disallowed if an escape such as %2C is taken for its character
	EscapeAsBytes Gap // disallowed, but allowed if escapes are compared as they are written
	Libraries     [len(library.All)]struct{ Fetches, StaysOut, Fails Gap }
}

// FindGaps looks for them on behalf of some watched tokens. The site must have its Readers.
func (s *Site) FindGaps(tokens []string) (g Gaps) {
	s.renewBudget()
	var distinct []string // one for each reader
	for _, token := range tokens {
		if r := s.Readers[token]; r != nil && !slices.ContainsFunc(distinct, func(other string) bool { return s.Readers[other] == r }) {
			distinct = append(distinct, token)
		}
	}
	s.findLoosely(&g.LetterCase, distinct, inLowerCase)
	s.findLoosely(&g.Delimiter, distinct, withDelimiters)
	s.findAsBytes(&g.EscapeAsBytes, distinct)
	traits := make([]library.Traits, len(s.sent))
	for page, path := range s.sent {
		traits[page] = library.TraitsOf(path)
	}
	for i, l := range library.All {
		gaps, file := &g.Libraries[i], l.Read(library.Source{Body: s.body})
		if file.Failure.Line != 0 {
			gaps.Fails = Gap{Pages: len(s.sent), Token: parse.Wildcard, Line: file.Failure.Line}
			continue
		}
		paths := slices.Clone(s.sent)
		for page, path := range paths {
			if !l.KeepsPath(traits[page]) {
				paths[page] = l.Path(path)
			}
		}
		s.findInLibrary(&gaps.Fetches, &gaps.StaysOut, tokens, file, paths)
	}
	return g
}

// findLoosely finds the allowed pages that are closed once both rules and paths have been loosened.
func (s *Site) findLoosely(g *Gap, tokens []string, loosen func(string) string) {
	paths := respelled(s.sent, func(path string) string { return pattern.Normal.Path(loosen(path)) })
	for _, token := range tokens {
		r := s.Readers[token]
		if r.Closed == len(paths) || !s.budget.Spend(library.StepsPerRule*len(r.set.Patterns)) {
			continue
		}
		set, sameRules := &pattern.Set{}, true
		for own := range r.set.Rules() {
			rule, start := s.file.Rules[own[0].Rule], len(set.Patterns)
			value := loosen(rule.Value)
			set.Patterns, sameRules = pattern.Normal.Append(set.Patterns, value, rule.Allow, own[0].Rule), sameRules && value == rule.Value
			for i := start; i < len(set.Patterns); i++ {
				set.Patterns[i].Rank = own[0].Rank // so that only the matching changes
			}
		}
		for page, path := range paths {
			if r.Lines[page] != 0 || sameRules && path == s.normal[page] {
				continue
			}
			if line := s.closingLine(set, path); line != 0 {
				s.add(g, page, token, line)
			}
		}
	}
}

// inLowerCase also lowers the letters that are escaped.
func inLowerCase(text string) string {
	if letters := unescaped(text, func(c byte) bool { return c >= 0x80 || (c|0x20)-'a' < 26 }); utf8.ValidString(letters) {
		return strings.ToLower(letters)
	}
	lower := []byte(text)
	for i, c := range lower {
		if c-'A' < 26 {
			lower[i] |= 0x20
		}
	}
	return string(lower)
}

// withDelimiters decodes the escapes that RFC 9309 tells apart from their characters.
func withDelimiters(text string) string {
	return unescaped(text, func(c byte) bool { return strings.IndexByte("!&'()+,/:;=?@[]", c) >= 0 })
}

func unescaped(text string, decodes func(byte) bool) string {
	if !strings.Contains(text, "%") {
		return text
	}
	var plain []byte
	for i := 0; i < len(text); i++ {
		if octet, ok := pattern.EscapeAt(text, i); ok && text[i] == '%' && decodes(octet) {
			plain, i = append(plain, octet), i+2
		} else {
			plain = append(plain, text[i])
		}
	}
	return string(plain)
}

// findAsBytes finds the closed pages that no Disallow closes when rules and paths are compared as they are written.
func (s *Site) findAsBytes(g *Gap, tokens []string) {
	var literal *parse.File
	for _, token := range tokens {
		var set *pattern.Set
		r := s.Readers[token]
		for page, line := range r.Lines {
			if line == 0 || !strings.Contains(s.sent[page], "%") && !strings.Contains(s.ruleAt(line).Value, "%") {
				continue
			}
			if literal == nil {
				literal = s.file.Respelled(parse.Literal)
			}
			if set == nil {
				set = literal.Merge(r.groups)
				s.budget.Spend(library.StepsPerRule * len(set.Patterns))
			}
			if s.closingLine(set, s.sent[page]) == 0 {
				s.add(g, page, token, line)
			}
		}
	}
}

func (s *Site) ruleAt(line int32) parse.Rule {
	at, _ := slices.BinarySearchFunc(s.file.Rules, line, func(r parse.Rule, line int32) int { return int(r.Line - line) })
	return s.file.Rules[at]
}

// findInLibrary takes the paths as the library respells them.
func (s *Site) findInLibrary(fetches, staysOut *Gap, tokens []string, file *library.File, paths []string) {
	type pair struct {
		reader *Reader
		lines  string // that the library reads
	}
	compared := map[pair]bool{}
	for _, token := range tokens {
		r := s.Readers[token]
		if r == nil && token != parse.Wildcard {
			continue
		}
		var lines []byte
		for _, name := range file.Choose(nil, token, s.budget) {
			lines = binary.AppendVarint(binary.AppendVarint(lines, int64(name.Lines.Start)), int64(name.Lines.End))
		}
		if compared[pair{r, string(lines)}] {
			continue
		}
		compared[pair{r, string(lines)}] = true
		policy := file.For(token, s.budget)
		for page, path := range paths {
			var winner pattern.Winner
			winner, s.found = policy.DecideRespelled(path, s.found, s.budget)
			switch closed := r != nil && r.Lines[page] != 0; {
			case closed && winner.Rank.Allows():
				s.add(fetches, page, token, r.Lines[page])
			case !closed && !winner.Rank.Allows():
				s.add(staysOut, page, token, policy.Rules[winner.Rule].Line)
			}
		}
	}
}
