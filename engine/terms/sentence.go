package terms

import (
	"html"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// A sentence is a stretch of comments, which may cross lines.
type sentence struct {
	line    int
	words   []string
	follows bool // no rule and no blank line stands between it and the one before
}

// maxWords cuts text that has no punctuation.
const maxWords = 300

// maxHeadingWords tells a heading in capitals from a paragraph in capitals.
const maxHeadingWords = 6

var (
	// abbreviation matches a word whose full stop ends no sentence.
	abbreviation = regexp.MustCompile(`(?i)(^|[^a-z0-9])([a-z]|\d{1,2}|art|abs|nr|no|par|para|sec|sect|al|gem|vgl|bzw|ggf|inkl|insb|incl|cf|etc|usw|inc|ltd|co|dir)\.$`)
	// unfinished matches a word that a sentence cannot end with.
	unfinished = regexp.MustCompile(`(?i)[,:&-]$|^(and|for|of|to|the|under|und|f.{1,2}r|zum|des|der|nach|et|de|la|data)$`)
	// complete matches a word that ends a sentence at the end of a line, with or without a full stop.
	complete = regexp.MustCompile(`(?i)^(reserved|vorbehalten|r.{1,2}serv.{1,2}s|https?:.*|/.*|.*\d\.)$`)
)

// sentences gives the comments of a text, a sentence at a time.
func sentences(text string) iter.Seq[sentence] {
	return func(yield func(sentence) bool) {
		var current sentence
		going, gap := true, false
		end := func(follows bool) {
			if len(current.words) > 0 {
				going = going && yield(current)
			}
			current = sentence{follows: follows}
		}
		blankLinesCount := !strings.Contains(text, "\r\r\n") // a line end that was converted twice reads as two
		for s := scan.New(text, scan.Strict); going && s.Next(); {
			words := strings.Fields(strings.Trim(s.Comment(), "#*=_| \t"))
			isText := strings.Trim(strings.Join(words, ""), "-") != ""
			switch last := len(current.words) - 1; {
			case s.Kind != scan.Blank:
				end(false)
			case !isText:
				gap = gap || blankLinesCount || s.Flags&scan.Commented != 0
			case last < 0:
				current.follows = current.follows && !gap
			case last >= maxHeadingWords && isUpper(current.words[last]) && isUpper(words[0]): // capitals mark no start here
			case words[0][0]-'A' < 26 && !unfinished.MatchString(current.words[last]) && (gap || complete.MatchString(current.words[last])):
				end(!gap)
			}
			if !isText {
				continue
			}
			gap = false
			for _, word := range words {
				if len(current.words) == 0 {
					current.line = s.Number
				}
				if current.words = append(current.words, word); endsSentence(word) || len(current.words) == maxWords {
					end(true)
				}
			}
		}
		end(false)
	}
}

func isUpper(word string) bool { return len(word) > 1 && word == strings.ToUpper(word) }

func endsSentence(word string) bool {
	word = strings.TrimRight(word, `"')`)
	return strings.HasSuffix(word, "!") || strings.HasSuffix(word, ".") && !abbreviation.MatchString(word[max(0, len(word)-6):])
}

// text gives the sentence as it is written. What is not UTF-8 is taken for Latin-1.
func (s sentence) text() string {
	text := strings.Join(s.words, " ")
	if utf8.ValidString(text) {
		return text
	}
	runes := make([]rune, len(text))
	for i := range len(text) {
		runes[i] = rune(text[i])
	}
	return string(runes)
}

var (
	plainMarks = strings.NewReplacer("\u00a0", " ", "\u00ad", "", "’", "'", "@", "", "_", "-")
	notASCII   = regexp.MustCompile(`[a-z]\p{Mn}+|[^ -~]+|\?+`)
	address    = regexp.MustCompile(`^[("<]?(https?:|www\.|/[a-z.])|\.(json|txt|xml|html?|pdf)\b|^\(?tdmrep`)
)

// folded gives the sentence in lower-case ASCII. Each run of other characters is one "~", so that
// "é" is the same composed or not, in Latin-1 and as mojibake. Each URL or name of another file is "@".
func (s sentence) folded() string {
	text := plainMarks.Replace(html.UnescapeString(s.text()))
	words := strings.Fields(notASCII.ReplaceAllString(scan.Lower(text), "~"))
	for i, word := range words {
		if address.MatchString(word) && !strings.Contains(word, "robots.txt") {
			words[i] = "@"
		}
	}
	return strings.Join(words, " ")
}
