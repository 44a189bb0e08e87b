package store

// carryAnswers repeats each chosen answer in the later periods, up to the next
// answer of its origin, or the first of a later day under the other scheme: the
// site has then moved. So both schemes are carried only if they answered on the
// same day. A redirect from http, as a rule to https, shows no move to http.
const carryAnswers = `
	WITH periods AS (SELECT period, row_number() OVER (ORDER BY period) AS number FROM chosen GROUP BY period),
	spans AS (
		SELECT c.*, number, least(
			lead(number, 1, (SELECT count(*) + 1 FROM periods)) OVER (PARTITION BY c.origin ORDER BY number),
			min(number) FILTER (WHERE a.outcome <> 'redirect' OR starts_with(c.origin, 'https:')) OVER later_days) AS replaced
		FROM chosen c JOIN periods USING (period) JOIN {answers} a USING (id)
		WINDOW later_days AS (PARTITION BY split_part(c.origin, '://', 2) ORDER BY date_trunc('day', c.fetched_at, 'UTC') DESC
			GROUPS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)),
	gaps AS (SELECT *, generate_series(number + 1, replaced - 1) AS gap FROM spans)
	INSERT INTO chosen
	SELECT p.period, origin, host, domain, fetched_at, first_id, file_name, id, sha256, revisit, redirects, chain, true
	FROM gaps JOIN periods p ON p.number = gap`
