package capture

import "time"

// Retry is a failure that was not stored, because the origin was asked again.
type Retry struct {
	FailedAt time.Time
	Cause    Cause
	Error    string
}

// Cause is why an origin was asked again.
type Cause string

// The causes of a retry.
const (
	CauseResolver   Cause = "resolver"
	CauseNetwork    Cause = "network"
	CauseThrottled  Cause = "throttled"
	CauseConnection Cause = "connection"
	CauseReplaced   Cause = "replaced"
)

// CauseDescription explains a cause to a reader.
type CauseDescription struct {
	Cause Cause
	Label string
}

// Causes lists every cause of a retry, in report order.
func Causes() []CauseDescription {
	return []CauseDescription{
		{CauseResolver, "The resolver failed or was silent"},
		{CauseNetwork, "The crawler's network was down"},
		{CauseThrottled, "Throttled (429, or 503 with Retry-After)"},
		{CauseConnection, "A connection timed out or was lost"},
		{CauseReplaced, "A stored failure was replaced later"},
	}
}

// Parts of the texts of errors, by which stored fetches are told apart.
const (
	NoSuchHost    = "no such host"            // ends the error for NXDOMAIN
	NoAddress     = "the name has no address" // ends that for a name without records
	SharedVerdict = "shared verdict"          // begins that of an origin at a silent address
	NotAsked      = SharedVerdict + ", not asked"
)
