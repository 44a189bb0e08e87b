package figures

// bySignal has a row for each body, with a null key; one for each kind of line
// that it has, with a null in says; and one for each known preference on those lines.
func (s Scope) bySignal() grain {
	sql := "SELECT origin, origins" + s.weights(", $") + `, rank, template, key, says
FROM by_body b, LATERAL (
  SELECT NULL AS key, NULL AS says
  UNION
  SELECT key, pair[1] || '=' || pair[2]
  FROM records r, LATERAL (SELECT NULL UNION ALL SELECT regexp_matches(lower(value), CASE key
    WHEN 'content-signal' THEN '(?:^|[,;\s])(search|ai-input|ai-train)\s*=\s*(yes|no)\M'
    WHEN 'content-usage' THEN '(?:^|[,;\s])(bots|search|ai|train-ai|train-genai|ai-use|ai-output)\s*=\s*([yn])\M' END, 'g')) AS found (pair)
  WHERE r.crawl = ` + Literal(s.Crawl.Name) + ` AND r.origin = b.origin AND key IN ('content-signal', 'content-usage', 'license')) said`
	return s.byBody().then("by_signal", sql, sql)
}

// Signals counts the files with a Content-Signal, Content-Usage or License line, and with each known preference.
func (s Scope) Signals() Figure {
	f := s.figure("signals", s.bySignal(), key("key", "Line", "key"), key("says", "That says", "says"),
		count("n", "Files", "").of("files"), wholeTotal("files", "key IS NULL"))
	f.where, f.orderBy = "key IS NOT NULL", "1, 2 NULLS FIRST"
	return f
}
