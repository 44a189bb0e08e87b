package pgtest

import (
	"errors"
	"strings"
	"sync"
	"testing"
)

// A template is a database that is filled once and copied for each test. Its one schema has its name.
type template struct {
	sync.Mutex
	database string
	filled   bool
}

var (
	templates      = map[string]*template{}
	templatesMutex sync.Mutex
)

// Filled is URL for a schema as fill leaves an empty one. On the private server
// fill runs once for each name, and tests get copies of what it stored.
func Filled(t testing.TB, name string, fill func(url string)) string {
	t.Helper()
	if !private {
		url := URL(t)
		fill(url)
		return url
	}
	templatesMutex.Lock()
	if templates[name] == nil {
		templates[name] = &template{database: newName()}
	}
	from := templates[name]
	templatesMutex.Unlock()
	from.fillOnce(t, fill)

	database := newName()
	check(t, asSuperuser(serverURL, "CREATE DATABASE "+database+" OWNER robotscensus STRATEGY file_copy TEMPLATE "+from.database))
	t.Cleanup(func() { check(t, asSuperuser(serverURL, dropDatabase(database))) })
	return keepConnections(t, withSchema(urlOf(database), from.database))
}

func (tp *template) fillOnce(t testing.TB, fill func(url string)) {
	tp.Lock()
	defer tp.Unlock()
	if tp.filled {
		return
	}
	// It exists if an earlier test failed in fill.
	check(t, asSuperuser(serverURL, dropDatabase(tp.database), "CREATE DATABASE "+tp.database+" OWNER robotscensus"))
	url := withSchema(urlOf(tp.database), tp.database)
	Exec(t, url, "CREATE SCHEMA "+tp.database)
	fill(url)
	// Postgres copies no database that is in use.
	check(t, asSuperuser(serverURL, "ALTER DATABASE "+tp.database+" ALLOW_CONNECTIONS false", disconnect(tp.database)))
	tp.filled = true
}

func urlOf(database string) string {
	_, settings, _ := strings.Cut(serverURL, "?")
	return "postgresql:///" + database + "?" + settings
}

func disconnect(database string) string {
	return "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '" + database + "'"
}

func dropDatabase(name string) string { return "DROP DATABASE IF EXISTS " + name + " (FORCE)" }

func dropTemplates() (err error) {
	for _, tp := range templates {
		err = errors.Join(err, asSuperuser(serverURL, dropDatabase(tp.database)))
	}
	return err
}
