package dataset_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/dataset"
	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const sites = 90

// bodyOf gives the first few sites no file, and lets the last ones share theirs. The rest have enough for a bucket to hold two.
func bodyOf(site int) string {
	if site < 5 {
		return ""
	}
	n := min(site, 75)
	body := fmt.Sprintf("# %d\nUser-agent: *\nDisallow: /%d\nAllow: /%[2]d/open\n", n, n%4)
	if n%5 == 0 {
		body += "Content-Signal: ai-train=no\n"
	}
	if n%3 == 0 {
		body += fmt.Sprintf("\nUser-agent: CCBot\nDisallow: /*%d$\n", n%2)
	}
	return body
}

func hasTDMHeader(site int) bool { return site%10 == 2 }

func importSites(t *testing.T) *pipeline.Census {
	folder, url := t.TempDir(), pgtest.URL(t)
	for site := range sites {
		check(t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("s%02d.example", site)), []byte(bodyOf(site)), 0o600))
	}
	census, err := pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: url})
	check(t, err)
	t.Cleanup(func() { _ = census.Close() })
	_, err = census.Import(t.Context(), []string{folder}, pipeline.ImportOptions{Name: "c"})
	check(t, err)
	pgtest.Exec(t, url, `UPDATE stored_fetches SET outcome = 'missing', status = 404, sha256 = NULL, bytes = NULL WHERE host < 's05';
		UPDATE stored_fetches SET headers = '{"tdm-reservation": "1"}' WHERE host LIKE 's_2.%'`)
	return census
}

// A shuffled dataset has each row's verdicts as the engine gives them.
type shuffled struct {
	table, kept string
	verdicts    []string
	closed      dataset.Amount
}

func shuffle(agents []string) (s shuffled) {
	random := rand.New(rand.NewPCG(31, 1))
	s.table, s.kept = "url,n,part\n", "url,n,part\n"
	for i := range 800 {
		site, path := random.IntN(sites+3), fmt.Sprintf("/%d/%s", random.IntN(4), []string{"open", "0", "1", strings.Repeat("x", 900)}[random.IntN(4)])
		spelling := []string{"https://s%02d.example", "https://s%02d.example", "HTTPS://S%02d.example:443", "s%02d.example", "http://s%02d.example"}[random.IntN(5)]
		url := fmt.Sprintf(spelling, site) + path
		row, verdicts, closed, refused := fmt.Sprintf("%s,%d,p%d\n", url, i, i%3), url, false, hasTDMHeader(site)
		for _, agent := range agents {
			d := engine.Parse([]byte(bodyOf(site)), engine.RFC9309).For(agent).Decide(path)
			switch {
			case site >= sites:
				verdicts += " unknown 0"
			case d.Allowed:
				verdicts += fmt.Sprint(" allow ", d.Rule.Line)
			default:
				verdicts, closed = verdicts+fmt.Sprint(" disallow ", d.Rule.Line), true
			}
		}
		refused = site < sites && (refused || strings.Contains(bodyOf(site), "Content-Signal"))
		s.table, s.verdicts = s.table+row, append(s.verdicts, fmt.Sprint(verdicts, " ", refused))
		if closed {
			s.closed = s.closed.Plus(dataset.Amount{URLs: 1, Weight: float64(i)})
		} else if site < sites && !refused {
			s.kept += row
		}
	}
	return s
}

func TestLimitsChangeNoVerdictAndNoOrder(t *testing.T) {
	census, agents := importSites(t), []string{"GPTBot", "CCBot"}
	want, in, out := shuffle(agents), filepath.Join(t.TempDir(), "in.csv"), filepath.Join(t.TempDir(), "out.csv")
	check(t, os.WriteFile(in, []byte(want.table), 0o600))
	options := dataset.Options{Files: []string{in}, Out: out, Agents: agents, Match: "host", Weight: "n", By: "part"}
	decide := func(t *testing.T, o dataset.Options) (dataset.Summary, string) {
		summary, err := census.DecideURLs(t.Context(), o)
		check(t, err)
		written, err := os.ReadFile(out)
		check(t, err)
		return summary, string(written)
	}
	explaining, keeping := options, options
	explaining.Explain, keeping.Keep = true, []dataset.Verdict{dataset.Allow}
	usualSummary, usualTable := decide(t, explaining)

	for name, keptBytes := range map[string]int64{"no body is kept": 0, "some are kept": 50_000} {
		t.Run(name, func(t *testing.T) {
			temporary := t.TempDir()
			t.Setenv("TMPDIR", temporary)
			dataset.LowerLimits(t, keptBytes)
			var got []dataset.DecidedURL
			explaining.Each = func(u dataset.DecidedURL) error {
				if got = append(got, u); len(got) == len(want.verdicts)/2 {
					if left, _ := os.ReadDir(temporary); len(left) > 1 { // the next batch may be making its file
						t.Errorf("a kill would leave %v", left)
					}
				}
				return nil
			}
			summary, table := decide(t, explaining)
			if len(got) != len(want.verdicts) || summary.Any.Disallow != want.closed {
				t.Fatalf("got %d rows, and %+v disallowed; want %d and %+v", len(got), summary.Any.Disallow, len(want.verdicts), want.closed)
			}
			for i, u := range got {
				a, use := u.Agents, u.Uses[0]
				refused := use.Verdict == "reserved" && use.Signal == "content_signal" || use.Signal == "tdmrep"
				if row := fmt.Sprint(u.URL, " ", a[0].Verdict, " ", a[0].Line, " ", a[1].Verdict, " ", a[1].Line, " ", refused); row != want.verdicts[i] {
					t.Fatalf("row %d is %s, want %s", i, row, want.verdicts[i])
				}
			}
			if table != usualTable || !reflect.DeepEqual(summary, usualSummary) {
				t.Errorf("the explanations differ, or the summary does:\n%+v\nwant\n%+v", summary, usualSummary)
			}
			if _, kept := decide(t, keeping); kept != want.kept {
				t.Errorf("kept\n%.1000s\nwant\n%.1000s", kept, want.kept)
			}
			if left, _ := os.ReadDir(temporary); len(left) > 0 {
				t.Errorf("the temporary folder holds %v", left)
			}
		})
	}

	// Which bodies are kept depends on which worker is first.
	t.Run("what is kept changes no rule's sum or example", func(t *testing.T) {
		rulesOf := func(table string, keptBytes int64) []dataset.Blocker {
			dataset.LowerLimits(t, keptBytes)
			fractions := filepath.Join(t.TempDir(), "fractions.csv")
			check(t, os.WriteFile(fractions, []byte(table), 0o600))
			summary, _ := decide(t, dataset.Options{Files: []string{fractions}, Out: out, Agents: agents, Match: "host", Weight: "n"})
			return summary.Rules
		}
		table := strings.ReplaceAll(want.table, ",p", ".1,p")
		table = strings.Replace(table, "n.1", "n", 1) // the header
		if some, none := rulesOf(table, 50_000), rulesOf(table, 0); len(some) == 0 || !reflect.DeepEqual(some, none) {
			t.Errorf("got %+v\nand %+v", some, none)
		}
		table = "url,n\n"
		for i := range 600 { // these sites share a file, and the first of them comes last
			table += fmt.Sprintf("https://s%02d.example/3,1\n", 89-i/40)
		}
		if got := rulesOf(table, 50_000); len(got) != 1 || got[0].Origin != "https://s75.example" || got[0].URLs != 600 {
			t.Errorf("got %+v", got)
		}
	})

	t.Run("no temporary folder", func(t *testing.T) {
		t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
		dataset.LowerLimits(t, 0)
		if _, err := census.DecideURLs(t.Context(), options); err == nil || !strings.Contains(err.Error(), "TMPDIR") {
			t.Errorf("got %v", err)
		}
	})
}
