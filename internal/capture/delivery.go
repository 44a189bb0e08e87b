package capture

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine"
)

// DeliveryOf says how a 200 answer was served.
func DeliveryOf(html bool, contentType string, gzip bool, declaredEncoding string) engine.Delivery {
	return engine.Delivery{HTML: html, ContentType: contentType, UndeclaredGzip: gzip && !strings.Contains(declaredEncoding, "gzip")}
}
