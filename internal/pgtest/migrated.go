package pgtest

import (
	"strings"
	"sync"
	"testing"

	"github.com/robotscensus/robotscensus/internal/store"
)

// template names the database that this process copies for its tests, and the schema in it.
var template = newName()

// Migrated is URL for a schema that has the present tables and no crawl.
// On the private server it is a copy, which costs a fifth of migrating.
func Migrated(t testing.TB) string {
	t.Helper()
	if !private {
		url := URL(t)
		migrate(t, url)
		return url
	}
	makeTemplate(t)
	database := newName()
	check(t, asSuperuser(serverURL, createDatabase(database)+" STRATEGY file_copy TEMPLATE "+template))
	t.Cleanup(func() { check(t, asSuperuser(serverURL, dropDatabase(database))) })
	return keepConnections(t, urlOf(database))
}

func migrate(t testing.TB, url string) {
	s, err := store.Open(t.Context(), url)
	check(t, err)
	s.Close()
}

var (
	templateMade  bool
	templateMutex sync.Mutex
)

func makeTemplate(t testing.TB) {
	templateMutex.Lock()
	defer templateMutex.Unlock()
	if templateMade {
		return
	}
	check(t, asSuperuser(serverURL, dropDatabase(template), createDatabase(template))) // it exists if an earlier test failed here
	Exec(t, urlOf(template), "CREATE SCHEMA "+template)
	migrate(t, urlOf(template))
	// Postgres copies no database that is in use, and a closed connection lingers on a busy machine.
	check(t, asSuperuser(serverURL, "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '"+template+"'"))
	templateMade = true
}

// urlOf leads to the schema in the template, or in a copy of it.
func urlOf(database string) string {
	_, settings, _ := strings.Cut(serverURL, "?")
	return withSchema("postgresql:///"+database+"?"+settings, template)
}

func createDatabase(name string) string { return "CREATE DATABASE " + name + " OWNER robotscensus" }

func dropDatabase(name string) string { return "DROP DATABASE IF EXISTS " + name + " (FORCE)" }
