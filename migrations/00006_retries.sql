-- +goose Up

-- Whether the origin was listed as a host name alone, which `crawl retry` needs for --fallback.
ALTER TABLE stored_fetches ADD bare boolean NOT NULL DEFAULT false;

-- Written with the origin's fetch, so an origin that is pending has none.
CREATE TABLE stored_retries (
    failed_at timestamptz NOT NULL,
    crawl     text COLLATE "C" NOT NULL,
    origin    text COLLATE "C" NOT NULL,
    cause     text NOT NULL,
    error     text NOT NULL
);
CREATE INDEX ON stored_retries (crawl, origin);

CREATE VIEW retries AS
SELECT crawl, origin, failed_at, cause, error FROM stored_retries;
CALL describe_view('retries', 'One row for each failure after which an origin was asked again',
    'failed_at', 'When it failed',
    'cause', 'resolver (it failed or was silent), network (the crawler''s was down), throttled (429, or 503 with Retry-After), connection (a timeout or a lost connection) or replaced (by crawl retry)',
    'error', 'The text of the failure');
