//go:build conformance

package pipeline_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/robotscensus/robotscensus/pipeline"
)

func TestConformanceReportAgreesWithItsSQL(t *testing.T) {
	for path, figure := range map[string]string{
		"warc/CC-MAIN-2025-51.warc.gz":    "582 of 904 origins (64.4%) gave a robots.txt file.",
		"corpora/top1k-2024-07-14.tar.gz": "OpenAI's crawler for AI training: 123 by name",
	} {
		f := newFixture(t)
		f.run("c", filepath.Join(os.Getenv("ROBOTSCENSUS_DATA"), path))
		markdown := f.report(pipeline.ReportOptions{NoExamples: true})["report.md"]
		f.wantWords(markdown, figure)
		f.wantQueriesAgree(markdown)
	}
}
