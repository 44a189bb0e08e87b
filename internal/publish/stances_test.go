package publish_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Packed stances double the cost of every figure that goes through the crawlers.
func TestStancesOfALongFileAreStoredUnpacked(t *testing.T) {
	t.Parallel()
	census, body := openCensus(t), ""
	for i := range 120 {
		body += fmt.Sprintf("User-agent: some-bot-%c%c\n", 'a'+i/26, 'a'+i%26)
	}
	addCrawl(t, census, "june", time.June, map[string]string{"https://a.example": body + "Disallow: /\n"})
	_, err := census.Analyze(t.Context(), "june")
	check(t, err)
	conn, err := pgx.Connect(t.Context(), census.URL())
	check(t, err)
	defer conn.Close(t.Context())
	var inAudit, inProfile bool
	check(t, conn.QueryRow(t.Context(), `SELECT pg_column_compression(a.stances) IS NOT NULL, pg_column_compression(p.stances) IS NOT NULL
		FROM stored_audits a JOIN stored_profiles p USING (stances)`).Scan(&inAudit, &inProfile))
	if !inAudit || inProfile {
		t.Errorf("packed in the audit: %t, and in the profile: %t; want only the first", inAudit, inProfile)
	}
}
