package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/robotscensus/robotscensus/migrations"
)

const versionTable = "stored_migrations"

// migrate applies what is missing. On a current schema it only reads, so a
// role without write access can still query and report.
func (s *Store) migrate(ctx context.Context) error {
	db := stdlib.OpenDBFromPool(s.pool)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files,
		goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true),
		goose.WithGoMigrations(s.riverMigration(4, 8)))
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	known := sources[len(sources)-1].Version
	found, err := s.SchemaVersion(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("read the schema's version: %w", err)
	case found > known:
		return fmt.Errorf("the database has schema version %d, but this program knows only up to %d: upgrade robotscensus", found, known)
	case found == known:
		return nil
	}

	var encoding string
	if err := s.pool.QueryRow(ctx, "SHOW server_encoding").Scan(&encoding); err != nil {
		return err
	}
	if encoding != "UTF8" && encoding != "SQL_ASCII" {
		return fmt.Errorf("the database's encoding is %s, which cannot hold every file: use one made with `createdb -E UTF8 -T template0`", encoding)
	}
	release, err := s.hold(ctx, "SELECT pg_advisory_lock(hashtextextended('robotscensus migrations ' || coalesce(current_schema(), ''), 0))")
	if err != nil {
		return err
	}
	defer release()
	if _, err := provider.Up(ctx); err != nil {
		if cause, ok := errors.AsType[*pgconn.PgError](err); ok {
			err = cause // goose would print the whole statement
		}
		return fmt.Errorf("set up the schema: %w", err)
	}
	return nil
}

// riverMigration is our migration that takes River's tables to one of River's versions.
// A newer River that needs a later one gets a new migration of ours.
func (s *Store) riverMigration(ours int64, rivers int) *goose.Migration {
	return goose.NewGoMigration(ours, &goose.GoFunc{RunDB: func(ctx context.Context, _ *sql.DB) error {
		migrator, err := rivermigrate.New(riverpgxv5.New(s.pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
		if err != nil {
			return err
		}
		done, err := migrator.ExistingVersions(ctx)
		if err != nil || len(done) >= rivers {
			return err
		}
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: rivers})
		return err
	}}, nil)
}

// SchemaVersion is 0 for a database that has not been set up.
func (s *Store) SchemaVersion(ctx context.Context) (version int64, err error) {
	var exists bool
	err = s.pool.QueryRow(ctx, "SELECT to_regclass($1) IS NOT NULL", versionTable).Scan(&exists)
	if err != nil || !exists {
		return 0, err
	}
	err = s.pool.QueryRow(ctx, "SELECT coalesce(max(version_id), 0) FROM "+versionTable).Scan(&version)
	return version, err
}
