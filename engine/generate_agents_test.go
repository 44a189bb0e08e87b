package engine_test

import (
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

func TestGenerateWritesTheTokensOfAddedCrawlers(t *testing.T) {
	for table, want := range map[string]string{
		`{"Koala Bot": {}}`:     "Koala",
		`{"EmuSpider/2.0": {}}`: "EmuSpider",
		"token,name,operator,purpose\nwombat,Digger,Us,training\n": "wombat",
	} {
		agents, err := engine.ReadAgents(strings.NewReader(table))
		if err != nil {
			t.Fatal(err)
		}
		generated, err := engine.Generate(engine.Plan{Preset: engine.BlockAI, Agents: agents})
		if err != nil {
			t.Fatalf("%s: %v", table, err)
		}
		if !strings.Contains(string(generated.Body), "User-agent: "+want+"\n") || engine.Parse(generated.Body, engine.RFC9309).For(agents[0].Token).Allowed("/") {
			t.Errorf("%s does not block %s:\n%s", table, want, generated.Body)
		}
	}
}
