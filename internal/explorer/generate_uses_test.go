package explorer_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/robotscensus/robotscensus/internal/explorer"
)

func TestGeneratorStatesUses(t *testing.T) {
	t.Parallel()
	f := newFixture(t, explorer.Config{})
	f.post("/generate", url.Values{"robots": {"User-agent: *\nDisallow: /old\n"}, "reserve": {"training", "ai_input"}, "permit": {"search"}}).want(http.StatusOK).
		wantIn("generated", "Content-Signal: ai-train=no, ai-input=no, search=yes").wantIn("preview", "was unstated and is now reserved").wantIn("reserve", "AI answers")
	f.get("/generate?reserve=search&permit=search").want(http.StatusBadRequest).wantIn("permit-error", "both reserved and permitted")
	f.get("/generate?reserve=mining").want(http.StatusBadRequest).wantIn("reserve-error", "Unknown use")
}
