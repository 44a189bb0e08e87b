package inspect

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
)

var tokenWithVersion = regexp.MustCompile(`^([\w.-]+)(/v?\d[\w.+-]*)?$`)

// TakeCrawlers moves the words that name crawlers from the URLs to the agents:
// after the agent GPTBot, the first word of "CCBot /a" is a crawler too.
func (q *Question) TakeCrawlers(s *Source) {
	file := engine.Parse(s.Body, engine.RFC9309)
	var urls []string
	afterAgent := len(q.Agents) > 0
	for _, word := range q.URLs {
		known := q.namesCrawler(word, file)
		switch {
		case afterAgent && (known || word == "*"):
		case known, afterAgent && plainToken.MatchString(word) && !strings.Contains(word, "."):
			q.guesses.addOn(GuessedCrawler, fmt.Sprintf("%q was read as a crawler; start a path with /", word))
		default:
			urls, afterAgent = append(urls, word), false
			continue
		}
		q.Agents = append(q.Agents, word)
	}
	q.URLs = urls
}

// namesCrawler reports whether a word, with or without a version, is a known token or one of the file's.
func (q *Question) namesCrawler(word string, file *engine.File) bool {
	parts := tokenWithVersion.FindStringSubmatch(word)
	if parts == nil {
		return false
	}
	token := parts[1]
	return file.For(token).Decide("/").Via == engine.ViaNamed ||
		slices.ContainsFunc(q.Known, func(a engine.Agent) bool { return strings.EqualFold(a.Token, token) })
}
