package store

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/usage"
)

// The temporary tables that replaceStatements leaves for replaceFacts.
const createStated = `
	CREATE TEMPORARY TABLE stated_sets (statement_set integer, verdicts jsonb, opt_outs jsonb) ON COMMIT DROP;
	CREATE TEMPORARY TABLE stated_origins (origin text COLLATE "C", statement_set integer) ON COMMIT DROP`

// The candidates are the origins that may state a use. Those with the same robots.txt come together.
const declareCandidates = `
	DECLARE candidates NO SCROLL CURSOR FOR
	SELECT origin, coalesce(answered, ''), coalesce(final_url, ''), coalesce(a.sha256, '') AS terms, CASE WHEN a.sha256 IS NULL THEN 0 ELSE f.bytes END,
	       CASE WHEN headers ?| $3 THEN (SELECT jsonb_object_agg(name, headers -> name) FROM unnest($3::text[]) name WHERE headers ? name) END,
	       CASE WHEN repeated_headers ?| $3 THEN repeated_headers END, d.bytes
	FROM stored_fetches f
	LEFT JOIN (SELECT sha256 FROM stored_audits WHERE version = $2 AND has_terms IS NOT FALSE) a ON a.sha256 = f.sha256 AND outcome = 'file'
	LEFT JOIN (SELECT origin, coalesce(sum(bytes), 0) AS bytes FROM stored_documents WHERE crawl = $1 AND outcome = 'file' AND kind = ANY ($4) GROUP BY 1) d USING (origin)
	WHERE crawl = $1 AND (a.sha256 IS NOT NULL OR d.bytes IS NOT NULL OR headers ?| $3)
	ORDER BY terms, d.bytes IS NOT NULL OR headers ?| $3 IS TRUE, origin`

// These bound what is in memory at once.
const candidatesAtOnce, candidateBytesAtOnce = 500, 4 << 20

type candidate struct {
	robots        capture.Capture // without its body
	terms         string          // the key of that body, if it states anything
	termsBytes    int
	documentBytes *int // nil if no document that can state a use was read
	documents     []document.Document
	stated        *statementSet
}

// onlyBody reports whether the origin states just what its robots.txt does.
func (c *candidate) onlyBody() bool { return c.robots.Header == nil && c.documentBytes == nil }

// A statementSet is all that some origins state. The source of a statement in the answer for robots.txt is left empty.
type statementSet struct {
	statements        []usage.Statement
	verdicts, optOuts json.RawMessage
}

// A statementWriter reads the candidates of one crawl in their order.
type statementWriter struct {
	tx     pgx.Tx
	crawl  Crawl
	agents []engine.Agent

	lastBody   sharedBody
	lastSet    *statementSet
	lastNumber int

	statements, sets, origins *copyRows
}

// A sharedBody is a robots.txt that has been read, with the set of the origins that state nothing else.
type sharedBody struct {
	key   string
	terms *usage.Robots
	alone *statementSet
}

// replaceStatements writes the crawl's rows of stored_statements, and the tables of createStated.
func replaceStatements(ctx context.Context, tx pgx.Tx, crawl Crawl, agents []engine.Agent) error {
	if _, err := tx.Exec(ctx, "DELETE FROM stored_statements WHERE crawl = $1", crawl.Name); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, createStated); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, declareCandidates, crawl.Name, engine.Version, usageHeaders(), statingKinds(crawl)); err != nil {
		return err
	}
	w := &statementWriter{
		tx: tx, crawl: crawl, agents: agents,
		statements: newCopy("stored_statements", "crawl, statement_set, signal, source_url, line, agent, pattern, use, verdict, cause, text"),
		sets:       newCopy("stated_sets", "statement_set, verdicts, opt_outs"), origins: newCopy("stated_origins", "origin, statement_set"),
	}
	for {
		page, err := nextCandidates(ctx, tx)
		if err != nil {
			return err
		}
		if len(page) == 0 {
			break
		}
		for len(page) > 0 {
			batch := page[:fitting(page)]
			if err := w.add(ctx, batch); err != nil {
				return err
			}
			page = page[len(batch):]
			clear(batch)
		}
	}
	for _, rows := range []*copyRows{w.statements, w.sets, w.origins} {
		if err := rows.send(ctx, tx); err != nil {
			return err
		}
	}
	_, err := tx.Exec(ctx, "CLOSE candidates; ANALYZE stated_sets (statement_set), stated_origins; ANALYZE (SKIP_LOCKED) stored_statements (crawl, statement_set)")
	return err
}

// usageHeaders names the headers that can state a use, as they are stored.
func usageHeaders() (names []string) {
	for _, name := range usage.HeaderNames() {
		names = append(names, strings.ToLower(name))
	}
	return names
}

// statingKinds names the crawl's kinds of document that can state a use.
func statingKinds(crawl Crawl) []string { return document.Names(document.Stating(crawl.Also())) }

func nextCandidates(ctx context.Context, tx pgx.Tx) ([]*candidate, error) {
	rows, _ := tx.Query(ctx, "FETCH "+strconv.Itoa(candidatesAtOnce)+" FROM candidates")
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (*candidate, error) {
		var c candidate
		var h storedHeaders
		err := row.Scan(&c.robots.Origin, &c.robots.Answered, &c.robots.FinalURL, &c.terms, &c.termsBytes, &h.joined, &h.repeated, &c.documentBytes)
		c.robots.Header = h.header()
		return &c, err
	})
}

// fitting tells how many of the first candidates may have their bodies loaded together.
func fitting(page []*candidate) (n int) {
	for size := 0; n < len(page) && size < candidateBytesAtOnce; n++ {
		if c := page[n]; n == 0 || c.terms != page[n-1].terms || !c.onlyBody() {
			size += c.termsBytes + *cmp.Or(c.documentBytes, new(0))
		}
	}
	return n
}

// add reads a batch of candidates, and gathers their rows.
func (w *statementWriter) add(ctx context.Context, batch []*candidate) error {
	bodies, err := w.load(ctx, batch)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, c := range batch {
		if c.terms != w.lastBody.key {
			w.lastBody = sharedBody{key: c.terms, terms: usage.ReadRobots(bodies[c.terms])}
		}
		if c.onlyBody() && w.lastBody.alone != nil {
			c.stated = w.lastBody.alone
			continue
		}
		if c.stated = new(statementSet); c.onlyBody() {
			w.lastBody.alone = c.stated
		}
		terms := w.lastBody.terms
		group.Go(func() error { return c.read(terms, w.agents) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, c := range batch {
		w.gather(c)
		for _, rows := range []*copyRows{w.statements, w.sets, w.origins} {
			if err := rows.sendIfLarge(ctx, w.tx); err != nil {
				return err
			}
		}
	}
	return nil
}

// load gives the candidates their documents, and returns the bodies of robots.txt that have not been read yet.
func (w *statementWriter) load(ctx context.Context, batch []*candidate) (map[string][]byte, error) {
	var keys []string
	withDocuments := map[string]*candidate{}
	for _, c := range batch {
		if c.terms != "" && c.terms != w.lastBody.key {
			keys = append(keys, c.terms)
		}
		if c.documentBytes != nil {
			withDocuments[c.robots.Origin] = c
		}
	}
	bodies := map[string][]byte{}
	var queries pgx.Batch
	if keys != nil {
		queries.Queue("SELECT sha256, body FROM stored_bodies WHERE sha256 = ANY ($1)", slices.Compact(keys)).Query(func(rows pgx.Rows) error {
			var key string
			var body []byte
			_, err := pgx.ForEachRow(rows, []any{&key, &body}, func() error {
				bodies[key] = body
				return nil
			})
			return err
		})
	}
	if len(withDocuments) > 0 {
		queries.Queue(selectReadDocuments, w.crawl.Name, slices.Collect(maps.Keys(withDocuments)), statingKinds(w.crawl)).
			Query(eachDocument(func(origin string, d document.Document) {
				withDocuments[origin].documents = append(withDocuments[origin].documents, d)
			}))
	}
	return bodies, w.tx.SendBatch(ctx, &queries).Close()
}

// read fills the candidate's set.
func (c *candidate) read(terms *usage.Robots, agents []engine.Agent) (err error) {
	site, set := document.UsageWith(terms, &c.robots, c.documents), c.stated
	if set.statements = site.Statements(); len(set.statements) == 0 {
		return nil
	}
	robotsURL := document.RobotsURL(&c.robots)
	for i := range set.statements {
		if set.statements[i].Source == robotsURL {
			set.statements[i].Source = ""
		}
	}
	type verdict struct {
		Verdict usage.Verdict  `json:"verdict"`
		Signals []usage.Signal `json:"signals"`
	}
	verdicts := map[usage.Use]verdict{}
	for _, use := range usage.Uses() {
		decision := site.Decide(use)
		for _, s := range decision.Statements() {
			verdicts[use] = verdict{decision.Verdict, append(verdicts[use].Signals, s.Signal)}
		}
	}
	if set.verdicts, err = json.Marshal(verdicts); err != nil {
		return err
	}
	if optOuts := document.OptOuts(terms, &c.robots, c.documents, agents); optOuts != nil {
		set.optOuts, err = json.Marshal(optOuts)
	}
	return err
}

// gather adds a candidate's rows. It shares the set of the one before it, if the two state the same.
func (w *statementWriter) gather(c *candidate) {
	set, last := c.stated, w.lastSet
	if len(set.statements) == 0 {
		return
	}
	if set != last && (last == nil || !slices.Equal(set.statements, last.statements) || !bytes.Equal(set.verdicts, last.verdicts) || !bytes.Equal(set.optOuts, last.optOuts)) {
		w.lastNumber++
		if w.sets.row().integer(w.lastNumber).jsonb(set.verdicts); set.optOuts == nil {
			w.sets.null()
		} else {
			w.sets.jsonb(set.optOuts)
		}
		for _, s := range set.statements {
			w.statements.row().text(w.crawl.Name).integer(w.lastNumber).text(string(s.Signal)).textOrNull(s.Source).integerOrNull(s.Line).
				textOrNull(s.Agent).textOrNull(s.Pattern).text(s.Use.String()).text(s.Verdict.String()).textOrNull(string(s.Cause)).text(s.Text)
		}
	}
	w.lastSet = set
	w.origins.row().text(c.robots.Origin).integer(w.lastNumber)
}
