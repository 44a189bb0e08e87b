package pipeline_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/robotscensus/robotscensus/internal/warc/warctest"
	"github.com/robotscensus/robotscensus/pipeline"
)

var wrongDigest = "WARC-Block-Digest: md5:" + strings.Repeat("0", 32)

func TestOnlyRecordsThatAreNeededCountAsDamaged(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	summary := f.run("c", f.file("1.warc",
		warctest.OK(robotsOf("changed.example"), "x", wrongDigest), warctest.OK(robotsOf("sound.example"), "sound"),
		warcRedirect(robotsOf("moved.example"), "/rules"), warctest.OK("http://moved.example/rules", "x", wrongDigest),
		warcRevisit("same.example", warctest.HTTP(200, ""), "X"), warctest.OK("http://z.example/", "x", wrongDigest, "WARC-Payload-Digest: sha1:X"),
		warctest.OK("http://sound.example/logo.png", "x", wrongDigest), warctest.Record("request", robotsOf("sound.example"), "GET", wrongDigest)))

	f.want(importedRows, "moved.example|redirect|301||0|", "same.example|unreachable|200|revisit_missing|0|", "sound.example|file|200||0|sound")
	f.want("SELECT damaged_records FROM crawls", "3")
	f.wantNoLeftovers()
	if summary.DamagedRecords != 3 || len(f.warnings) != 3 || !strings.HasPrefix(f.warnings[2], "1.warc: damaged record at offset ") {
		t.Errorf("%d damaged: %q", summary.DamagedRecords, f.warnings)
	}
}

func TestDamageSurvivesAnInterruption(t *testing.T) {
	t.Parallel()
	for name, damaged := range map[string]string{
		"answer": warctest.OK(robotsOf("b.example"), "x", wrongDigest),
		"page":   warctest.OK("http://a.example/rules", "x", wrongDigest),
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			file := f.file("1.warc", warcRedirect(robotsOf("a.example"), "/rules"), damaged)
			if err := f.pausedImport("c", file)(io.MultiReader(strings.NewReader("WARC/1.0\r\n"), iotest.ErrReader(io.ErrClosedPipe))); err == nil {
				t.Fatal("the import was not interrupted")
			}
			_, err := f.Import(t.Context(), []string{file, "-"}, pipeline.ImportOptions{Name: "c", Stdin: strings.NewReader(warctest.OK(robotsOf("c.example"), "c"))})
			f.check(err)
			f.want("SELECT state, asked, damaged_records FROM crawls", "finished|2|1")
		})
	}
}
