package pipeline

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/robotscensus/robotscensus/internal/localpg"
	"github.com/robotscensus/robotscensus/internal/store"
)

// Explain names the cause of an error of c's methods if that is a full disk or
// a lost server, which otherwise shows as a connection that just ended. It
// returns any other error, and nil, as it is.
func (c *Census) Explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	lost := c.store == nil || c.store.ServerLost(ctx, err)
	switch {
	case c.home != "" && (store.IsDiskFull(err) || lost && localpg.DiskFull(c.home)):
		return fmt.Errorf("the database's disk is full: free some space for %s (%w)", c.home, err)
	case store.IsDiskFull(err):
		return fmt.Errorf("the database's disk is full: free some space on its server (%w)", err)
	case !lost || c.store == nil:
		return err
	case c.home != "":
		return fmt.Errorf("the database server was killed or stopped; the next command starts it again, and its log is %s (%w)",
			filepath.Join(c.home, "postgres", "server.log"), err)
	}
	return fmt.Errorf("the database server was killed, stopped or cut off (%w)", err)
}
