package main

import (
	"context"
	"fmt"

	"github.com/robotscensus/robotscensus/cmd/internal/cli"
	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/pipeline"
)

type dbCommand struct {
	URL     dbURLCommand     `cmd:"" name:"url" default:"1" help:"Print a connection URL, and keep the private server up until interrupted. The word url may be left out."`
	Dump    dbDumpCommand    `cmd:"" help:"Write the whole database to a file."`
	Restore dbRestoreCommand `cmd:"" help:"Put a dump into a new database."`
}

func (dbCommand) Help() string {
	return `Give the URL to psql, DuckDB or a notebook. Unlike report sql, they can write.
With --database-url the URL is printed without its password, and the command ends at once.
These commands never set up or migrate the schema.

Examples:

    report db
    report db dump --out census.dump
    report db restore census.dump --home new-home`
}

type dbURLCommand struct{}

func (dbURLCommand) Run(ctx context.Context, database *cli.Database) error {
	return database.WithServer(ctx, func(ctx context.Context, server *pipeline.Server) error {
		if _, err := fmt.Println(server.URL()); err != nil || database.DatabaseURL != "" {
			return err
		}
		cli.Note("The private server stays up until you press Ctrl-C.")
		<-ctx.Done()
		return nil
	})
}

type dbDumpCommand struct {
	Out string `required:"" placeholder:"FILE" help:"The file to write, which must not exist."`
}

func (c *dbDumpCommand) Run(ctx context.Context, database *cli.Database) error {
	return database.WithServer(ctx, func(ctx context.Context, server *pipeline.Server) error {
		err := server.Dump(ctx, c.Out)
		if err == nil {
			cli.Note("Wrote " + c.Out + ".")
		}
		return err
	})
}

type dbRestoreCommand struct {
	File string `arg:"" help:"A file that report db dump wrote."`
}

func (c *dbRestoreCommand) Run(ctx context.Context, database *cli.Database) error {
	return database.WithServer(ctx, func(ctx context.Context, server *pipeline.Server) error {
		err := server.Restore(ctx, c.File)
		if err == nil {
			fmt.Printf("Restored %s.\n", plaintext.Printable(c.File))
		}
		return err
	})
}
