package capture

import (
	"cmp"
	"strings"
	"time"
)

// DefaultTimeout is the time for one origin, unless the options of a crawl give another.
const DefaultTimeout = 20 * time.Second

const defaultUserAgent = "robotscensus/1.0"

// UserAgent is the header that is sent for the options of those names.
func UserAgent(userAgent, contact string) string {
	userAgent = cmp.Or(strings.TrimSpace(userAgent), defaultUserAgent)
	if contact = strings.TrimSpace(contact); !strings.Contains(userAgent, contact) {
		userAgent += " (+" + contact + ")"
	}
	return userAgent
}
