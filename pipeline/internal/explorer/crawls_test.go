package explorer_test

import (
	"net/http"
	"testing"

	"github.com/robotscensus/robotscensus/pipeline"
)

func TestCrawlsAreListed(t *testing.T) {
	f := newFixture(t, pipeline.ServeOptions{})
	f.addCrawl("june", map[string]string{"a.example": "User-agent: *\nDisallow: /\n"})
	f.get("/").want(http.StatusOK, "june")
}
