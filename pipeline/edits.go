package pipeline

import (
	"bytes"
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/store"
)

// proveEdits stores the changed paths of each pair of bodies that two analyzed crawls bring and no earlier comparison did.
func (c *Census) proveEdits(ctx context.Context, comparison store.Comparison) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0)+1, store.MaxWriters))
	var counting sync.Mutex
	progress := Progress{Stage: "comparing", Unit: "files"}
	var batch []store.BodyPair
	var size int
	var seen int64
	for pair, err := range c.store.Unproved(groupCtx, comparison) {
		if err != nil {
			group.Go(func() error { return err })
			break
		}
		batch, size, seen = append(batch, pair), size+pair.Bytes, seen+1
		if len(batch) < batchBodies && size < batchBytes && seen < pair.Total {
			continue
		}
		pairs := batch
		batch, size = nil, 0
		group.Go(func() error {
			err := c.proveBatch(groupCtx, pairs)
			counting.Lock()
			defer counting.Unlock()
			progress.Done, progress.Total = progress.Done+int64(len(pairs)), pair.Total
			c.progress(progress)
			return err
		})
	}
	if err := group.Wait(); err != nil || seen == 0 {
		return err
	}
	return c.store.NoteEdits(ctx)
}

// heldRows bounds the rows that wait to be saved, since small bodies can give very many.
const heldRows = 50_000

func (c *Census) proveBatch(ctx context.Context, pairs []store.BodyPair) error {
	var keys []string
	for _, pair := range pairs {
		keys = append(keys, pair.OldSHA256, pair.NewSHA256)
	}
	bodies, err := c.bodiesByKey(ctx, keys)
	if err != nil {
		return err
	}
	var edits []store.Edit
	var rows int
	for i, pair := range pairs {
		if err := ctx.Err(); err != nil {
			return err
		}
		edit := store.Edit{BodyPair: pair, Emptied: isBlank(bodies[pair.NewSHA256]) && !isBlank(bodies[pair.OldSHA256])}
		edit.Changes, edit.Undecided = engine.PathChanges(bodies[pair.OldSHA256], bodies[pair.NewSHA256])
		for _, change := range edit.Changes {
			rows += len(change.Tokens)
		}
		if edits = append(edits, edit); rows >= heldRows || i == len(pairs)-1 {
			if err := c.store.SaveEdits(ctx, edits); err != nil {
				return err
			}
			edits, rows = nil, 0
		}
	}
	return nil
}

func (c *Census) bodiesByKey(ctx context.Context, keys []string) (map[string][]byte, error) {
	stored, err := c.store.Bodies(ctx, keys)
	bodies := make(map[string][]byte, len(stored))
	for _, body := range stored {
		bodies[body.SHA256] = body.Bytes
	}
	return bodies, err
}

func isBlank(body []byte) bool { return len(bytes.Trim(body, " \t\r\n\uFEFF")) == 0 }
