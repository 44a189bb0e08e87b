package seeds

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// Writing to memory cannot fail, so these three drop their errors.

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text)
	w.Close()
	return b.String()
}

func zipped(namesAndContents ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := 0; i < len(namesAndContents); i += 2 {
		f, _ := w.Create(namesAndContents[i])
		_, _ = io.WriteString(f, namesAndContents[i+1])
	}
	w.Close()
	return b.String()
}

func tarred(name, content string) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))})
	_, _ = io.WriteString(w, content)
	w.Close()
	return b.String()
}

func TestPackedLists(t *testing.T) {
	whole := gzipped("a.com\nb.com\n")
	checkLists(t, []listCase{
		{name: "gzip", list: whole + gzipped("c.com"), want: "a.com b.com c.com"},
		{name: "tar.gz", list: gzipped(tarred("./a.csv", "1,a.com")), want: "a.com#1"},
		{name: "gzip in zip", list: zipped("a.json.gz", gzipped(`["a.com"]`)), want: "a.com"},
		{name: "macOS zip", list: zipped("d/", "", "d/.DS_Store", "x.com", "__MACOSX/d/._a.csv", "y.com", "d/a.csv", "a.com"), want: "a.com"},
		{name: "Windows zip", list: zipped(`d\Thumbs.db`, "x.com", `d\README.txt`, "y.com", `d\a.txt`, "a.com"), want: "a.com"},
		{name: "several files", list: zipped("notes.txt", "hello", "a.txt", "a.com", "b.csv", "host,rank\nb.com,1"), want: "a.com b.com#1", bad: "0"},

		{name: "empty zip", list: zipped(), err: "the archive holds no list"},
		{name: "ambiguous file", list: zipped("a.csv", "a.com,b.com"), err: "list: a.csv: the host column is ambiguous"},
		{name: "xls", list: "\xd0\xcf\x11\xe0\xa1\xb1", err: "save it as CSV"},
		{name: "cut gzip", list: whole[:len(whole)-9], err: "damaged"},
		{name: "wrong checksum", list: whole[:len(whole)-8] + "12345678", err: "damaged"},
		{name: "cut zip", list: zipped("a.txt", "a.com")[:50], err: "damaged"},
		{name: "nested", list: gzipped(gzipped(gzipped(whole))), err: "more than 3 times over"},
	})
}

func TestEndlessRows(t *testing.T) {
	for start, filler := range map[string]string{"": "x", `["`: "x", `["a.com",`: " ", `{"a":`: "["} {
		block := bytes.Repeat([]byte(filler), 4096)
		endless := readerFunc(func(p []byte) (int, error) { return copy(p, block), nil })
		if _, err := spell(readList(io.MultiReader(strings.NewReader(start), endless), Options{})); err == nil || !strings.Contains(err.Error(), "limit") && !strings.Contains(err.Error(), "depth") {
			t.Errorf("%s%s...: got %v", start, filler, err)
		}
	}
}

func TestReadErrorLeavesNoHalfHost(t *testing.T) {
	const rows = 50_000 // more than are read ahead
	broken := errors.New("disk broke")
	r := io.MultiReader(strings.NewReader(strings.Repeat("a.com/"+strings.Repeat("x", 100)+"\n", rows)+"b.co"), iotest.ErrReader(broken))
	if got, err := spell(readList(r, Options{})); !errors.Is(err, broken) || got+" " != strings.Repeat("a.com ", rows) {
		t.Errorf("got %d bytes of seeds and %v", len(got), err)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
