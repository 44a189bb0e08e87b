package cmd_test

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/robotscensus/robotscensus/internal/localpg"
	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

// emptyHome is a stopped private server with the schema and no crawl. Making one takes ten times as long as copying it.
var emptyHome = sync.OnceValues(func() (string, error) {
	home := filepath.Join(binaries, "empty-home")
	census, err := pipeline.Open(context.Background(), pipeline.Config{Home: home})
	if err != nil {
		return "", err
	}
	return home, errors.Join(pgtest.SpareTheDisk(census.URL()), census.Close())
})

func copyEmptyHome(to string) error {
	from, err := emptyHome()
	if err != nil {
		return err
	}
	// os.CopyFS would keep neither modes nor the owner, and Postgres minds both.
	if out, err := exec.Command("cp", "-Rp", from, to).CombinedOutput(); err != nil {
		return fmt.Errorf("cp: %w: %s", err, out)
	}
	return nil
}

// database gives a script an empty private server that runs until the script ends.
// Without it, the first command makes the server, and each one starts and stops it.
func database(ts *testscript.TestScript, _ bool, _ []string) {
	home := ts.Getenv("ROBOTSCENSUS_HOME")
	ts.Check(copyEmptyHome(home))
	server, err := localpg.Join(context.Background(), home)
	ts.Check(err)
	ts.Defer(func() { ts.Check(server.Leave()) })
}
