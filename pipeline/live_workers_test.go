package pipeline_test

import (
	"context"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
)

func TestLiveWorkersAreCountedAsTheyComeAndGo(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	want := func(workers int) {
		t.Helper()
		if got, err := f.Store().LiveWorkers(t.Context()); got != workers || err != nil {
			t.Errorf("counted %d workers, want %d: %v", got, workers, err)
		}
	}
	during := func(id string, do func()) {
		f.check(f.Store().AsWorker(t.Context(), id, func(context.Context, *pgxpool.Pool) error { do(); return nil }))
	}
	during("a", func() {
		during("b", func() { want(2) })
		want(1)
	})
	want(0)
}
