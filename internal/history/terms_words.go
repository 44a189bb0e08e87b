package history

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/internal/usage"
)

// These words are the same in the explorer and in a terminal. They may hold a site's text, which is not yet made printable.

// Grounds names the signals that speak of the use, with their own verdicts where those differ.
func (u UseVerdict) Grounds() string {
	var labels []string
	for _, signal := range u.Signals {
		label := usage.SignalLabel(signal)
		if own := u.decision.Of(signal); own != u.Verdict {
			label += " (" + own.String() + ")"
		}
		labels = append(labels, label)
	}
	return strings.Join(labels, "; ")
}

// Scope says what a verdict is on, as in "AI training, for gptbot, on /news/".
func (m Meaning) Scope() string {
	const most = 6
	words := m.Use.Label()
	if names := slices.Clone(m.Agents[:min(most, len(m.Agents))]); len(names) > 0 {
		if at := slices.Index(names, "*"); at >= 0 {
			names[at] = "crawlers not named"
		}
		if words += ", for " + plaintext.Clip(strings.Join(names, ", ")); len(m.Agents) > most {
			words += " and " + plaintext.Number(len(m.Agents)-most) + " more"
		}
	}
	if m.Pattern != "" {
		words += ", on " + plaintext.Clip(m.Pattern)
	}
	return words
}

// Unasked is a sentence on the documents that the crawl did not ask for, or is empty.
func (t *Terms) Unasked() string {
	var labels []string
	for _, kind := range document.Stating(t.NotAsked) {
		labels = append(labels, kind.InSentence())
	}
	if labels == nil {
		return ""
	}
	return "This crawl did not ask for these, which may state more: " + strings.Join(labels, ", ") + "."
}
