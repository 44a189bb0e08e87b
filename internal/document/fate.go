package document

import (
	"cmp"
	"strconv"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// Fate says in a few words what became of the document. They may hold a site's text, which is not yet made printable.
func (d Document) Fate() string {
	c := d.Capture
	cause, status := plaintext.Clip(cmp.Or(c.Error, string(c.Failure))), "status "+strconv.Itoa(c.Status)
	switch {
	case c.Failure == FlawTooLarge:
		return "read in part (" + cause + ")"
	case d.Outcome == capture.OutcomeFile && c.Failure != "":
		return "read, with a flaw (" + cause + ")"
	case d.Outcome == capture.OutcomeFile:
		return "read"
	case d.Outcome == capture.OutcomeHTML:
		return "not there (a web page came in its place)"
	case d.Outcome == capture.OutcomeMissing:
		return "not there (" + status + ")"
	case d.Outcome == capture.OutcomeSkipped:
		return "not asked (" + cause + ")"
	case d.Outcome == capture.OutcomeAbsent:
		return "not in the archive"
	case d.Challenge != "":
		cause = d.Challenge.Label()
	}
	return "could not be read (" + cmp.Or(cause, status) + ")"
}
