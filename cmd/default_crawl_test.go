package cmd_test

import (
	"strings"
	"testing"
)

func TestCommandsPassOverAKilledImport(t *testing.T) {
	m := newMachine(t, nil)
	m.shell(`mkdir web; echo 'User-agent: *' > web/a.example; printf 'host,sector\na.example,News\n' > labels.csv; crawl import web --name whole`)
	m.value(`INSERT INTO stored_crawls (name, source, list, list_sha256, options, tool_version) VALUES ('killed', 'import', '', '', '{}', '') RETURNING id`)
	for command, want := range map[string]string{
		"report --no-parquet": "reports/whole/report.md",
		"report trend":        "Left out: killed.",
	} {
		if got := m.shell(command); !strings.Contains(got, want) {
			t.Errorf("%s printed\n%s\nwant %q", command, got, want)
		}
	}
	if got := m.shell("crawl label add labels.csv"); !strings.Contains(got, "whole") || strings.Contains(got, "killed") {
		t.Errorf("label add printed\n%s", got)
	}
}
