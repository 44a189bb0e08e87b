package input

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// Writing to memory cannot fail, so these three drop their errors.

func packed(t testing.TB, format, content string) string {
	var b bytes.Buffer
	var w io.WriteCloser
	switch format {
	case "gzip":
		w = gzip.NewWriter(&b)
	case "zstd":
		w, _ = zstd.NewWriter(&b)
	case "xz":
		w, _ = xz.NewWriter(&b)
	default:
		t.Fatal(format)
	}
	_, _ = io.WriteString(w, content)
	w.Close()
	return b.String()
}

func zipOf(namesAndContents ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := 0; i < len(namesAndContents); i += 2 {
		f, _ := w.CreateHeader(&zip.FileHeader{Name: namesAndContents[i]})
		_, _ = io.WriteString(f, namesAndContents[i+1])
	}
	w.Close()
	return b.String()
}

func tarOf(namesAndContents ...string) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for i := 0; i < len(namesAndContents); i += 2 {
		_ = w.WriteHeader(&tar.Header{Name: namesAndContents[i], Size: int64(len(namesAndContents[i+1]))})
		_, _ = io.WriteString(w, namesAndContents[i+1])
	}
	w.Close()
	return b.String()
}

// contents spells what a walk gives as "name=content".
func contents(walk func(func(*File) error) error) (string, error) {
	var found []string
	err := walk(func(f *File) error {
		content, err := io.ReadAll(f)
		found = append(found, f.Name+"="+string(content))
		return err
	})
	return strings.Join(found, " "), err
}

func TestWalk(t *testing.T) {
	const bzip2 = "BZh91AY&SYwK\xb0\x14\x00\x00\x00\x00\x80\x00@ \x00!\x18F\x82\xeeH\xa7\n\x12\x0e\xe9v\x02\x80"
	two := tarOf("a", "x", "b", "y")
	cases := []struct{ name, content, want, err string }{
		{name: "plain", content: "x", want: "f=x"},
		{name: "bzip2", content: bzip2, want: "f=x"},
		{name: "nested", content: zipOf("d/in.tgz", packed(t, "gzip", two)), want: "f: d/in.tgz: a=x f: d/in.tgz: b=y"},
		{name: "clutter", content: tarOf("README.md", "", "d/LICENSE", "", "readme.en.md", "", ".git/x", "", "__MACOSX/a", "", "readme.io.txt", "x"), want: "f: readme.io.txt=x"},
		{name: "tar cut between members", content: two[:2*tarBlock], err: "damaged tar: it is cut short"},
		{name: "tar after its end", content: two + two, err: "data follows its end marker"},
		{name: "zip checksum", content: strings.Replace(zipOf("a", "right"), "right", "wrong", 1), err: "a: damaged zip"},
		{name: "7z", content: "7z\xbc\xaf\x27\x1c", err: "unpack it"},
	}
	for _, format := range []string{"gzip", "zstd", "xz"} {
		whole := packed(t, format, two)
		cases = append(cases, []struct{ name, content, want, err string }{
			{name: format + " in parts", content: packed(t, format, "x") + packed(t, format, "y"), want: "f=xy"},
			{name: format + " tar", content: whole, want: "f: a=x f: b=y"},
			{name: format + " zip", content: packed(t, format, zipOf("a", "x")), want: "f: a=x"},
			{name: format + " cut", content: whole[:len(whole)-3], err: "damaged " + format},
		}...)
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			f := New("f", strings.NewReader(c.content))
			defer f.Close()
			got, err := contents(func(visit func(*File) error) error { return (&walk{visit: visit}).file(f) })
			if (err == nil) != (c.err == "") || err != nil && !strings.Contains(err.Error(), c.err) || err == nil && got != c.want {
				t.Errorf("got %q, %v; want %q, %q", got, err, c.want, c.err)
			}
		})
	}
}

func TestMembersAreRawAndCanBeReadAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	body := packed(t, "gzip", "x")
	if err := errors.Join(os.Mkdir("f", 0o700), os.WriteFile(filepath.Join("f", ".a"), []byte(body), 0o600)); err != nil {
		t.Fatal(err)
	}
	folder, err := Open("f")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range []*File{folder, New("f", strings.NewReader(packed(t, "zstd", tarOf(".a", body)))), New("f", strings.NewReader(zipOf(".a", body)))} {
		if err := f.Spool(); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			if got, err := contents(f.Members); err != nil || got != "f: .a="+body {
				t.Errorf("got %q, %v", got, err)
			}
			f.Rewind()
		}
		f.Close()
	}
}

func TestLimitOnUnpacking(t *testing.T) {
	bomb := strings.Repeat(packed(t, "zstd", strings.Repeat("x", 1<<20)), 300)
	for _, lifted := range []bool{false, true} {
		f := New("f", strings.NewReader(bomb))
		if _, err := f.Unpack(); err != nil {
			t.Fatal(err)
		}
		if lifted {
			f.LiftLimit()
		}
		if n, err := io.Copy(io.Discard, f); errors.Is(err, errTooLarge) == lifted || (n == 300<<20) != lifted {
			t.Errorf("lifted %v: %d bytes, %v", lifted, n, err)
		}
	}
}
