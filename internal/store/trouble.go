package store

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
)

// IsDiskFull reports whether the server gave this error for lack of space.
func IsDiskFull(err error) bool { return hasCode(err, "53100") }

// MayNotWrite reports whether the server gave this error because the session or the role can only read.
func MayNotWrite(err error) bool { return hasCode(err, "25006", "42501") }

// ServerLost reports whether the server is the cause of an error because it was
// stopped, killed or cut off. A connection that just ends does not say so.
func (s *Store) ServerLost(ctx context.Context, err error) bool {
	const shutDown, crashed, notReady = "57P01", "57P02", "57P03"
	if hasCode(err, shutDown, crashed, notReady) {
		return true
	}
	_, ofNetwork := errors.AsType[net.Error](err)
	if !ofNetwork && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, pgconn.ErrConnClosed) {
		return false
	}
	conn, err := pgconn.ConnectConfig(context.WithoutCancel(ctx), &s.pool.Config().ConnConfig.Config)
	if err == nil {
		_ = conn.Close(ctx)
	}
	return err != nil
}

func hasCode(err error, codes ...string) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.Contains(codes, refusal.Code)
}
