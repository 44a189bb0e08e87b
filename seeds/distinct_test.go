package seeds

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
)

func TestDistinctAndLimit(t *testing.T) {
	list := func() io.Reader {
		return strings.NewReader("host,stratum\na.com,x\nA.com:443,y\nb.com,x\nhttp://a.com,x\nb.com,z\n")
	}
	if got, err := spell(Distinct(readList(list(), Options{}))); err != nil || got != "a.com/x b.com/x http://a.com/x" {
		t.Errorf("Distinct = %q, %v", got, err)
	}
	for n, want := range []string{"a.com/x a.com/y b.com/x http://a.com/x b.com/z", "a.com/x a.com/y", "a.com/x a.com/y b.com/x b.com/z"} {
		if got, err := spell(Limit(readList(list(), Options{}), n)); err != nil || got != want {
			t.Errorf("Limit %d = %q, %v; want %q", n, got, err, want)
		}
	}
	if _, err := spell(Distinct(Limit(readList(strings.NewReader(""), Options{}), 1))); err == nil {
		t.Error("the list's error was dropped")
	}
}

// generated streams n rows, each with its number in it, after start.
func generated(start, format, end string, n int) io.Reader {
	var pending []byte
	i := 0
	rows := readerFunc(func(p []byte) (int, error) {
		for ; len(pending) < len(p) && i < n; i++ {
			pending = fmt.Appendf(pending, format, i+1)
		}
		if len(pending) == 0 {
			return 0, io.EOF
		}
		copied := copy(p, pending)
		pending = pending[copied:]
		return copied, nil
	})
	return io.MultiReader(strings.NewReader(start), rows, strings.NewReader(end))
}

var longLists = []struct{ name, start, format, end string }{
	{"text", "", "site%d.example.com\n", ""},
	{"CSV", "", "%[1]d,site%[1]d.example.com\n", ""},
	{"JSON", `{"data":[`, `{"rank":%[1]d,"domain":"site%[1]d.example.com"},`, `"site1.example.com"]}`},
}

func TestMemoryIsAShortHashEach(t *testing.T) {
	const first, last = 60_000, 120_000
	for _, c := range longLists {
		var heap []int64
		n := 0
		for _, err := range Distinct(readList(generated(c.start, c.format, c.end, last), Options{})) {
			if err != nil {
				t.Fatal(err)
			}
			if n++; n == first || n == last {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				heap = append(heap, int64(stats.HeapAlloc))
			}
		}
		if n != last {
			t.Fatalf("%s: %d origins, want %d", c.name, n, last)
		}
		if each := (heap[1] - heap[0]) / (last - first); each > 20 || heap[1] > maxRow+6<<20 {
			t.Errorf("%s: %d bytes for each origin, %d in all", c.name, each, heap[1])
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, c := range longLists {
		b.Run(c.name, func(b *testing.B) {
			for _, err := range Distinct(readList(generated(c.start, c.format, c.end, b.N), Options{})) {
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
