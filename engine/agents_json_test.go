package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

func TestReadAgentsFromJSON(t *testing.T) {
	got, err := engine.ReadAgents(strings.NewReader("\uFEFF" + `{
		"Applebot": {"operator": "Unclear", "function": "AI Data Scrapers"},
		"Koala Bot": {"operator": "[Koala](https://koala.example)", "function": "AI Data Scrapers"},
		"NewBot": {"function": "Does not train."},
		"newbot/2.0": {"operator": "Again"}}`))
	want := []engine.Agent{
		engine.FindAgent(engine.Agents(), "Applebot"),
		{Token: "koala", Name: "Koala Bot", Operator: "Koala", Purpose: "training", AI: true},
		{Token: "newbot", Name: "NewBot", Operator: "Unknown", Purpose: "other", AI: true},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for text, want := range map[string]string{
		"{\n\"a\": {},\n}": "line 3: invalid JSON",
		`["GPTBot"]`:       "the form of ai.robots.txt",
		`{"?": {}}`:        `the crawler "?": the token is empty`,
	} {
		if _, err := engine.ReadAgents(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestReadAgentsKeepsABundledFallback(t *testing.T) {
	got, err := engine.ReadAgents(strings.NewReader("token,operator,purpose,fallback\nApplebot,Apple,training,\nOwnBot,Us,search,Bingbot"))
	if err != nil || len(got) != 2 || got[0].Fallback != "googlebot" || got[1].Fallback != "bingbot" {
		t.Errorf("got %+v, %v", got, err)
	}
}
