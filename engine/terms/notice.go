package terms

import "strings"

// A notice is a sentence that names text and data mining or its law, and refuses it.

// maxNoticeBytes bounds the sentences that are examined in one file.
const maxNoticeBytes = 64 << 10

func findNotice(text string) *Statement {
	var open *sentence // it names the subject, and leaves the rest to the next sentence
	var lead sentence  // what a list item or an addition goes on from
	openReserves, leadsList, examined := false, false, 0
	for s := range sentences(text) {
		written := s.text()
		goesOn := s.follows && addition.MatchString(written) || listItem.MatchString(written) && leadsList
		if !goesOn {
			lead, leadsList = s, strings.Contains(written, ":")
		}
		if open == nil && !hasCue(written) {
			continue
		}
		folded := s.folded()
		if goesOn {
			examined += len(lead.text())
		}
		if examined += len(folded); examined > maxNoticeBytes {
			break
		}
		claimed := folded[:min(len(folded), 4096)]
		c := readSubject(claimed)
		if open == nil && !c.names && !c.cites {
			continue // as nearly all do, which spares the longest expressions
		}
		c = readClaim(c, claimed)
		if open != nil && (s.follows && c.refuses || openReserves && (!s.follows || !c.permits)) {
			return noticeIn(*open)
		}
		switch open = nil; {
		case !c.names && !c.cites:
		case c.refuses:
			return noticeIn(s)
		case c.permits || c.points:
		case goesOn && refusal.MatchString(waiver.ReplaceAllString(lead.folded(), "")):
			return noticeIn(s)
		default:
			// Nobody cites that law in a robots.txt but to reserve under it.
			open, openReserves = &s, c.cites && !negation.MatchString(folded)
		}
	}
	if open != nil && openReserves {
		return noticeIn(*open)
	}
	return nil
}

func noticeIn(s sentence) *Statement {
	return &Statement{Signal: Notice, Line: s.line, Text: s.text(), Use: Training, Preference: Preference{Verdict: Reserved}}
}

// A claim is what one sentence does.
type claim struct {
	names, cites             bool // text and data mining; its law
	refuses, permits, points bool
}

func readSubject(folded string) claim {
	return claim{names: mining.MatchString(namesake.ReplaceAllString(folded, "")), cites: law.MatchString(folded)}
}

// readClaim adds what a sentence says of its subject.
func readClaim(c claim, folded string) claim {
	if signals.MatchString(folded) && (!c.names || restriction.MatchString(folded)) {
		return claim{}
	}
	folded = upheld.ReplaceAllString(beside.ReplaceAllString(folded, ""), "reserves")
	// In "Mining is welcome, but selling our photos is forbidden", the refusal has a subject of its own.
	if at := contrast.FindStringIndex(folded); at != nil && permission.MatchString(folded[:at[0]]) {
		rest := folded[at[1]:]
		if verb := refusal.FindStringIndex(rest); verb != nil && verb[0] > len(" is expressly ") && !mining.MatchString(rest) && !law.MatchString(rest) {
			folded = folded[:at[0]]
		}
	}
	rest := waiver.ReplaceAllString(folded, "")
	c.points = pointer.MatchString(rest)
	c.refuses = refusal.MatchString(rest) || reservation.MatchString(rest) && (!pointer.MatchString(aside.ReplaceAllString(rest, "")) || declaration.MatchString(rest))
	c.permits = !c.refuses && (rest != folded || permission.MatchString(rest))
	return c
}

// cues holds, by its first byte, a part of each name and citation.
var cues = [256][]string{
	'm': {"mining", "mine"}, 't': {"tdm"}, 'f': {"fouille"}, 'e': {"exploration"},
	'c': {"copyright dir"}, 'd': {"dsm"}, 's': {"single"}, '4': {"44", "42"}, '7': {"790"}, '1': {"122"},
}

// hasCue is a quick test that spares nearly all comments the expressions.
func hasCue(text string) bool {
	for i := 0; i+1 < len(text); i++ {
		for _, cue := range cues[text[i]|0x20] {
			if text[i+1]|0x20 == cue[1] && len(text)-i >= len(cue) && strings.EqualFold(text[i:i+len(cue)], cue) {
				return true
			}
		}
	}
	return false
}
