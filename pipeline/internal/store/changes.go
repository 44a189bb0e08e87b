package store

import (
	"context"
)

// Comparison holds the arguments of the SQL functions that compare crawls.
type Comparison struct{ Old, New, PairBy string }

// CrawlerChange is how the compared origins changed towards one crawler.
type CrawlerChange struct {
	Token, Name                string
	BlockedBefore, BlockedNow  int64
	Began, BeganNamed, Stopped int64
	Singled                    int64 // of those that began or stopped, the ones that name it in either crawl
	Narrowed, Widened          int64 // open to partial, and back
}

// A crawler is blocked wherever the wildcard is, corrected by the files that name it.
const selectCrawlerChanges = `
	WITH compared AS MATERIALIZED (
		SELECT side.now, a.id, (a.wildcard_class IS NOT DISTINCT FROM 'blocked')::integer AS wildcard
		FROM pairs($1, $2, $3) p
		CROSS JOIN LATERAL (VALUES (false, p.old_sha256), (true, p.new_sha256)) AS side (now, sha256)
		JOIN stored_audits a ON a.sha256 = side.sha256
		WHERE p.state = 'compared' AND a.version = (SELECT analyzer_version FROM stored_crawls WHERE name = $1)
	), named AS MATERIALIZED (
		SELECT token, sum((class = 'blocked')::integer - wildcard) FILTER (WHERE NOT now) AS correction_before,
		       sum((class = 'blocked')::integer - wildcard) FILTER (WHERE now) AS correction_now
		FROM compared JOIN stored_tokens ON audit_id = id GROUP BY 1
	), changed AS MATERIALIZED (
		SELECT agent AS token,
		       count(*) FILTER (WHERE new_class = 'blocked') AS began,
		       count(*) FILTER (WHERE new_class = 'blocked' AND new_via = 'named') AS began_named,
		       count(*) FILTER (WHERE old_class = 'blocked') AS stopped,
		       count(*) FILTER (WHERE 'blocked' IN (old_class, new_class) AND 'named' IN (old_via, new_via)) AS singled,
		       count(*) FILTER (WHERE old_class = 'open' AND new_class = 'partial') AS narrowed,
		       count(*) FILTER (WHERE old_class = 'partial' AND new_class = 'open') AS widened
		FROM changes($1, $2, $3) GROUP BY 1
	)
	SELECT token, name,
	       (SELECT coalesce(sum(wildcard), 0) FROM compared WHERE NOT now) + coalesce(correction_before, 0),
	       (SELECT coalesce(sum(wildcard), 0) FROM compared WHERE now) + coalesce(correction_now, 0),
	       coalesce(began, 0), coalesce(began_named, 0), coalesce(stopped, 0), coalesce(singled, 0), coalesce(narrowed, 0), coalesce(widened, 0)
	FROM stored_agents LEFT JOIN named USING (token) LEFT JOIN changed USING (token) ORDER BY token`

// CrawlerChanges counts the changes of access between two analyzed crawls, for every known crawler by token.
func (s *Snapshot) CrawlerChanges(ctx context.Context, c Comparison) ([]CrawlerChange, error) {
	return Collect[CrawlerChange](ctx, s, selectCrawlerChanges, c.Old, c.New, c.PairBy)
}

// BlockChange is an origin that began or stopped blocking a crawler.
type BlockChange struct{ Agent, Origin, OldClass, NewClass, OldVia, NewVia string }

// BlockChanges lists them for some crawlers: those that began, then those that stopped.
func (s *Snapshot) BlockChanges(ctx context.Context, c Comparison, tokens []string) ([]BlockChange, error) {
	return Collect[BlockChange](ctx, s, `
		SELECT agent, origin, old_class, new_class, old_via, new_via FROM changes($1, $2, $3)
		WHERE agent = ANY($4) AND 'blocked' IN (old_class, new_class)
		ORDER BY agent COLLATE "C", old_class = 'blocked', origin COLLATE "C"`, c.Old, c.New, c.PairBy, tokens)
}
