package query

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"regexp"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/store"
)

// Method is all that a report publishes of a crawl's options. The others can
// hold addresses, exclusions and certificates. A restored crawl has these as its options.
type Method struct {
	UserAgent string        `json:"user_agent"` // as it was sent, without any password
	Timeout   time.Duration `json:"timeout"`
	Fallback  []string      `json:"fallback,omitempty"`
	Diverted  bool          `json:"diverted,omitempty"` // by --connect-to
}

// Unlike a Location, a user agent may hold a URL anywhere, with a password that is not escaped.
var credentials = regexp.MustCompile(`://\S*:\S*@`)

// MethodOf is empty for an import, and for a crawl whose report did not tell it.
func MethodOf(crawl store.Crawl) (method Method) {
	if crawl.Imported() {
		if crawl.ImportKind == store.FromReport {
			_ = json.Unmarshal(crawl.Options, &method) // what cannot be read is not shown
		}
		return method
	}
	var o struct { // some of fetch.Options
		Method
		Contact   string   `json:"contact"`
		ConnectTo []string `json:"connect_to"`
	}
	_ = json.Unmarshal(crawl.Options, &o) // the crawl ran with them
	return Method{credentials.ReplaceAllString(capture.UserAgent(o.UserAgent, o.Contact), "://"), cmp.Or(o.Timeout, capture.DefaultTimeout), o.Fallback, len(o.ConnectTo) > 0}
}

var folders = regexp.MustCompile(`(^|, )[^,]*[/\\]`)

// ListName leaves out where the user keeps files.
func ListName(crawl store.Crawl) string {
	if crawl.Source == store.SourceReplay {
		return filepath.Base(crawl.List) // one path, which may hold commas
	}
	return folders.ReplaceAllString(crawl.List, "$1")
}
