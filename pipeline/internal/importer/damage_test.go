package importer

import (
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/warc/warctest"
)

func TestRecordsBeforeACutInZstdAreKept(t *testing.T) {
	frame := func(host string) []byte {
		return zstdOf([]byte(warctest.OK("https://"+host+"/robots.txt", strings.Repeat(group, 50))))
	}
	if got := readAll("in", append(frame("a.org"), frame("b.org")[:60]...), Options{}, originAndDate); got != "https://a.org 2024-05-06 07:08\nin: damaged zstd: it is cut short" {
		t.Error(got)
	}
}

func TestUnfinishedDownloadsAreDamage(t *testing.T) {
	table, zeros := member{name: "0.csv", body: "host,status,body\na.org,404,\n"}, strings.Repeat("\x00", 4096)
	for _, c := range []struct {
		sound, damaged member
		want           error
	}{
		{member{name: "a.org"}, member{name: "b.org.gz"}, errUnwritten},
		{member{name: "a.org"}, member{name: "b.org", body: "version https://git-lfs.github.com/spec/v1\n"}, errPointer},
		{table, member{name: "1.csv.gz"}, errUnwritten},
		{table, member{name: "1.csv", body: zeros}, errUnwritten},
		{table, member{name: "1.parquet", body: "Too many requests"}, errMisnamed},
		{table, member{name: "1.jsonl.gz", body: "<html>Forbidden"}, errMisnamed},
	} {
		if got := readFiles(t, "in", Options{}, c.damaged, c.sound); got != "in: "+c.damaged.name+": "+c.want.Error()+"\nhttps://a.org" {
			t.Errorf("%s:\n%s", c.damaged.name, got)
		}
	}
	if got := readAll("a.warc.gz", []byte(zeros), Options{}, originAndDate); got != "a.warc.gz: "+errUnwritten.Error() {
		t.Errorf("a WARC of zeros: %s", got)
	}
	if got := readAll("in", []byte(table.body+"b.org,20"), Options{}, originAndDate); got != "https://a.org\nin: line 3: "+errCutRow.Error() {
		t.Errorf("a cut table:\n%s", got)
	}
}
