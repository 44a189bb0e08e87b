package worker

import (
	"strings"
	"testing"
	"time"

	"github.com/robotscensus/robotscensus/internal/store"
)

func TestPlanRun(t *testing.T) {
	for _, test := range []struct{ name, cron, due, now, wantCrawl, wantNext string }{
		{"on time", "0 3 * * 1", "2026-01-05 03:00:00", "2026-01-05 03:00:01", "s-2026-01-05T0300", "2026-01-12 03:00:00"},
		{"missed ticks run once", "0 3 * * 1", "2026-01-05 03:00:00", "2026-01-21 12:00:00", "s-2026-01-19T0300", "2026-01-26 03:00:00"},
		{"a zone, into summer time", "CRON_TZ=Europe/Paris 0 4 * * *", "2026-03-28 03:00:00", "2026-03-28 03:00:00", "s-2026-03-28T0300", "2026-03-29 02:00:00"},
		{"seconds", "@every 10s", "2026-01-05 03:00:05", "2026-01-05 03:00:06", "s-2026-01-05T030005", "2026-01-05 03:00:15"},
	} {
		t.Run(test.name, func(t *testing.T) {
			due, _ := time.Parse(time.DateTime, test.due)
			now, _ := time.Parse(time.DateTime, test.now)
			run, err := new(worker).planRun(store.Schedule{Name: "s", Cron: test.cron, NextRun: due}, now)
			if next := run.NextRun.UTC().Format(time.DateTime); err != nil || run.Crawl.Name != test.wantCrawl || next != test.wantNext {
				t.Errorf("got %s, then %s, %v; want %s, then %s", run.Crawl.Name, next, err, test.wantCrawl, test.wantNext)
			}
		})
	}
}

func TestBadCronIsRefused(t *testing.T) {
	for _, expression := range []string{"", "weekly", "0 3 * *", "61 3 * * 1", "0 0 30 2 *", "CRON_TZ=UTC", "CRON_TZ=Nowhere 0 3 * * 1"} {
		if _, err := ParseCron(expression); err == nil || !strings.HasPrefix(err.Error(), "--cron ") {
			t.Errorf("%q: got %v", expression, err)
		}
	}
}
