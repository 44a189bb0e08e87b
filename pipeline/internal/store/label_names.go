package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgconn"
)

// LabelNamed gives the stored spelling of a label, or an error that lists the labels.
func (s *Store) LabelNamed(ctx context.Context, written string) (string, error) {
	return s.labelFrom(ctx, "SELECT label_named($1)", written)
}

// WeightLabelNamed is LabelNamed, and also fails at the first value that is no weight.
func (s *Store) WeightLabelNamed(ctx context.Context, written string) (string, error) {
	return s.labelFrom(ctx, "SELECT weight_label_named($1)", written)
}

func (s *Store) labelFrom(ctx context.Context, query, written string) (label string, err error) {
	const raised = "P0001"
	err = s.pool.QueryRow(ctx, query, asText(written)).Scan(&label)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == raised {
		return "", errors.New(refusal.Message)
	}
	return label, err
}
