package seeds

import "testing"

// countBundled gives the number of origins with each value of a column.
func countBundled(t *testing.T, name, column string) (counts map[string]int, total int) {
	counts, seen := map[string]int{}, map[Origin]bool{}
	for s, err := range Open([]string{name}, Options{StratumColumn: column, BadRow: func(b BadRow) { t.Error(b) }}) {
		if err != nil {
			t.Fatal(err)
		}
		if seen[s.Origin] || !s.Bare || s.Stratum == "" {
			t.Errorf("%s: %s is repeated, is no bare host, or has no %s", name, s.Origin, column)
		}
		seen[s.Origin] = true
		counts[s.Stratum]++
	}
	return counts, len(seen)
}

func TestBundledLists(t *testing.T) {
	strata, industry := countBundled(t, "industry.csv", "stratum")
	if industry < 1200 || len(strata) < 15 {
		t.Errorf("industry has %d hosts in %d strata; want at least 1,200 in 15", industry, len(strata))
	}
	if languages, _ := countBundled(t, "industry.csv", "language"); 3*(industry-languages["en"]) < industry {
		t.Errorf("%d of %d hosts are in English; want at most two thirds", languages["en"], industry)
	}
	platforms, platform := countBundled(t, "platform.csv", "stratum")
	if platform < 200 {
		t.Errorf("platform has %d hosts; want at least 200", platform)
	}
	for name := range platforms {
		if strata[name] > 0 {
			t.Errorf("both lists have the stratum %s, which a crawl would merge", name)
		}
	}

	rows := 0
	for s, err := range Open(nil, Options{Column: "of another list"}) {
		if rows++; err != nil || strata[s.Stratum]+platforms[s.Stratum] == 0 {
			t.Fatalf("got %v, %v", s, err)
		}
	}
	if rows != industry+platform {
		t.Errorf("Open gave %d rows, want %d", rows, industry+platform)
	}
}
