package importer

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/warc/warctest"
)

const group = "User-agent: *\nDisallow: /\n"

// readAll describes each answer, each thing that is left out, and the error, in the order in which they come.
func readAll(path string, data []byte, o Options, describe func(*capture.Capture) string) string {
	var lines []string
	r := &Reader{
		Options: o, Path: path,
		Answer:  func(c *capture.Capture) error { lines = append(lines, describe(c)); return nil },
		Passed:  func(member, why string) { lines = append(lines, member+": "+why) },
		Damaged: func(file string, d error) { lines = append(lines, file+": "+d.Error()) },
		Dropped: func(rows int64, message string) { lines = append(lines, fmt.Sprint(rows, " ", message)) },
	}
	f := input.New(path, bytes.NewReader(data))
	defer f.Close()
	if err := r.Read(f); err != nil {
		lines = append(lines, "error: "+err.Error())
	}
	return strings.Join(lines, "\n")
}

func originAndDate(c *capture.Capture) string {
	if c.FetchedAt.IsZero() {
		return c.Origin
	}
	return c.Origin + " " + strings.TrimSuffix(c.FetchedAt.Format("2006-01-02 15:04"), " 00:00")
}

func zstdOf(data []byte, options ...zstd.EOption) []byte {
	w, _ := zstd.NewWriter(nil, options...)
	return w.EncodeAll(data, nil)
}

func xzOf(data []byte) []byte {
	var b bytes.Buffer
	w, _ := xz.NewWriter(&b)
	_, _ = io.Copy(w, bytes.NewReader(data))
	_ = w.Close()
	return b.Bytes()
}

func zstdWithDictionary(t *testing.T, data []byte) []byte {
	dictionary, err := zstd.BuildDict(zstd.BuildDictOptions{
		ID: 7, History: data[:len(data)/2], Contents: [][]byte{bytes.Repeat(data, 50), bytes.Repeat(bytes.ToUpper(data), 50)}, Offsets: [3]int{1, 4, 8},
	})
	check(t, err)
	packed := zstdOf(dictionary)
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte("\x5d\x2a\x4d\x18"), uint32(len(packed))), packed, zstdOf(data, zstd.WithEncoderDict(dictionary)))
}

func TestContainers(t *testing.T) {
	const found, dated = "https://a.example", "https://a.example 2024-05-06 07:08"
	record := []byte(warctest.OK(found+"/robots.txt", group))
	table := "host,status,body\na.example,404,Disallow: /\n"
	wacz := zipOf(t, member{name: "archive/data.warc.gz", body: string(gzipOf(record))}, member{name: "indexes/index.idx", body: "com,example)/"},
		member{name: "pages/pages.jsonl", body: `{"url": "https://b.example/", "text": "A page"}`}, member{name: "datapackage.json", body: "{}"})
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"WARC in zstd", zstdOf(record), dated},
		{"WARC in zstd with a dictionary", zstdWithDictionary(t, record), dated},
		{"WARC in xz", xzOf(record), dated},
		{"WARC in zstd that is cut", zstdOf(record)[:60], "error: damaged zstd: it is cut short"},
		{"WACZ", wacz, dated},
		{"WACZ in a tar", tarOf(t, member{name: "a.wacz", body: string(wacz)}), dated},
		{"WARC and its index in a tar", tarOf(t, member{name: "a.warc.zst", body: string(zstdOf(record))}, member{name: "a.idx"}), dated + "\na.idx: " + whyNoWARC},
		{"WARC beside saved files", tarOf(t, member{name: "b.warc", body: string(record)}, member{name: "a.example"}), "b.warc: " + whyArchive + "\n" + found},
		{"ARC", []byte("filedesc://a.arc 0.0.0.0"), "error: " + errARC.Error()},
		{"ARC in a zip", zipOf(t, member{name: "a.arc.gz", body: string(gzipOf([]byte("filedesc://a.arc")))}), "a.arc.gz: " + errARC.Error()},
		{"tar in zstd", zstdOf(tarOf(t, member{name: "a.example"})), found},
		{"zip in xz", xzOf(zipOf(t, member{name: "a.example"})), found},
		{"table in xz", xzOf([]byte(table)), found},
		{"tables in a zip", zipOf(t, member{name: "2024-02/0.csv.gz", body: string(gzipOf([]byte(table)))}, member{name: "_SUCCESS"}), found + "\n_SUCCESS: " + whyNoHost},
		{"table beside an empty script", zipOf(t, member{name: "a.csv", body: table}, member{name: "main.py"}), found + "\nmain.py: " + whyNoHost},
		{"table beside saved files", zipOf(t, member{name: "b.csv", body: table}, member{name: "a.example"}), "b.csv: " + whyNoHost + "\n" + found},
		{"report in a zip", zipOf(t, member{name: "r/report.md", body: group}, member{name: "r/fetches.parquet"}), "r/report.md: " + whyReport + "\nr/fetches.parquet: " + whyReport},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := readAll("in", c.data, Options{}, originAndDate); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}
