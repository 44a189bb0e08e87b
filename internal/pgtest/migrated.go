package pgtest

import (
	"testing"

	"github.com/robotscensus/robotscensus/internal/store"
)

// Migrated is URL for a schema that has the present tables and no crawl.
func Migrated(t testing.TB) string {
	t.Helper()
	return Filled(t, "migrated", func(url string) {
		s, err := store.Open(t.Context(), url)
		check(t, err)
		s.Close()
	})
}
