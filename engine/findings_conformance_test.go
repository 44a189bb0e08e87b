//go:build conformance

package engine_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

// popularFiles pins how many files of popular-2019 have each finding, harmless
// or not, and each generator. The numbers are the checks' own, so a change to one shows here.
var popularFiles = map[string]int{
	"allowed_and_disallowed": 7,
	"any defect":             532,
	"assets_blocked":         105,
	"broken_escape":          3,
	"byte_order_mark":        61,
	"closed_by_default":      14,
	"crawl_delay":            750,
	"damaged_characters":     1,
	"dead_rule":              1638,
	"dollar_in_middle":       2,
	"doubled_escape":         3,
	"empty_file":             39,
	"full_url_pattern":       31,
	"hash_in_pattern":        8,
	"invalid_crawl_delay":    1,
	"invalid_utf8":           5,
	"invisible_character":    7,
	"joined_agents":          100,
	"library_misreads":       2569,
	"long_crawl_delay":       28,
	"malformed_token":        372,
	"missing_colon":          8,
	"misspelt_key":           7,
	"named_group_opens":      462,
	"no_leading_slash":       77,
	"no_sitemap":             1848,
	"noindex":                163,
	"non_ascii_pattern":      24,
	"regex_syntax":           12,
	"relative_sitemap":       36,
	"repeated_group":         225,
	"rule_before_group":      8,
	"search_engine_blocked":  82,
	"several_paths":          7,
	"several_tokens":         9,
	"short_prefix":           11,
	"site_blocked":           52,
	"sitemap_blocked":        5,
	"sitemap_local":          1,
	"stray_text":             2,
	"too_large":              1,
	"trailing_star":          1200,
	"unknown_key":            15,
	"unusual_token_case":     15,
	"utf16":                  2,
	"generator:discourse":    2,
	"generator:dnn":          2,
	"generator:drupal":       354,
	"generator:hubspot":      2,
	"generator:joomla":       24,
	"generator:magento":      5,
	"generator:mediawiki":    15,
	"generator:shopify":      2,
	"generator:squarespace":  1,
	"generator:typo3":        12,
	"generator:wordpress":    308,
}

func TestConformanceFindingsArePinned(t *testing.T) {
	tokens := engine.NewTokenCheck(engine.Agents())
	files := map[string]int{}
	for _, body := range bodiesByHost(t, dataFiles(t, "corpora/popular-2019.tar.gz")[0]) {
		if engine.IsHTML(body) {
			continue
		}
		a := engine.Audit(body)
		var agents []engine.AgentLine
		for _, g := range a.Groups {
			agents = append(agents, g.Agents...)
		}
		codes := map[string]bool{}
		for _, f := range append(a.Findings, tokens.Findings(agents)...) {
			codes[f.Code] = true
			if f.Class == engine.FindingSyntax || f.Class == engine.FindingLikelyMistake {
				codes["any defect"] = true
			}
		}
		for code := range codes {
			files[code]++
		}
		for _, name := range a.Generators {
			files["generator:"+name]++
		}
	}
	names := maps.Clone(popularFiles)
	maps.Copy(names, files)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if files[name] != popularFiles[name] {
			t.Errorf("%s: %d files, pinned at %d", name, files[name], popularFiles[name])
		}
	}
}

// Some findings count what an expected figure counts, which checks them from outside.
func TestConformanceFindingsAgreeWithFigures(t *testing.T) {
	codeOf := map[string]string{
		"bom_files":           "byte_order_mark",
		"non_ascii_rules":     "non_ascii_pattern",
		"doubled_octets":      "doubled_escape",
		"trailing_star_rules": "trailing_star",
		"allow_dead":          "dead_rule",
		"disallow_dead":       "dead_rule",
	}
	for _, name := range dataFiles(t, "corpora/*.tar.gz") {
		snapshot := strings.TrimSuffix(filepath.Base(name), ".tar.gz")
		t.Run(snapshot, func(t *testing.T) {
			got, want := map[string]int{}, map[string]int{}
			for _, body := range bodiesByHost(t, name) {
				a := engine.Audit(body)
				for _, f := range a.Findings {
					got[f.Code]++
				}
				// Rich text has no finding but that it is so.
				for _, r := range a.Rules {
					if r.Effect == engine.EffectDead && a.Findings[0].Code == "rich_text" {
						got["dead_rule"]++
					}
				}
			}
			for _, row := range csvRows(t, dataFiles(t, "expected/"+snapshot+".csv")[0]) {
				n, err := strconv.Atoi(row[1])
				if err != nil {
					t.Fatal(err)
				}
				want[codeOf[row[0]]] += n
			}
			for code := range maps.Values(codeOf) {
				if got[code] != want[code] {
					t.Errorf("%s: %d findings, want %d", code, got[code], want[code])
				}
			}
		})
	}
}
