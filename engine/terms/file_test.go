package terms

import "testing"

func TestValues(t *testing.T) {
	reserved, permitted := Preference{Verdict: Reserved}, Preference{Verdict: Permitted}
	for _, c := range []struct {
		signal Signal
		value  string
		want   Preferences
	}{
		{ContentSignal, "Search=YES,ai-train = No, use=reference", Preferences{Training: reserved, Search: permitted}},
		{ContentSignal, "ai-train=n, ai-input=false; search=disallow", Preferences{{Unclear, WrongValue}, {Unclear, WrongValue}, {Unclear, WrongValue}}},
		{ContentSignal, "ai-search=no, ai-train=nothing", Preferences{}},
		{ContentUsage, `train-ai=n, train-ai=y;a="b, search=n";c, ai-use=n, x=(1 2.5 ?0);d=:YQ==:`, Preferences{permitted, reserved}},
		{ContentUsage, "train-ai=n, train-ai", Preferences{}},
		{ContentUsage, "train-ai=y;search=n", Preferences{Training: permitted}},
		{ContentUsage, "train-ai=no, search=yes", Preferences{Training: {Unclear, WrongValue}}},
		{ContentUsage, "train-ai=n search=y", Preferences{Training: {Unclear, WrongSyntax}}},
		{ContentUsage, "search=n,", Preferences{Search: {Unclear, WrongSyntax}}},
		{ContentUsage, "AI=N", Preferences{Training: {Unclear, WrongSyntax}}},
		{ContentUsage, "bots=n, search=y", Preferences{Training: {Unclear, WrongLabel}, Search: permitted}},
		{ContentUsage, "ai-train=no", Preferences{Training: {Unclear, WrongLabel}}},
		{ContentUsage, "bots=n, train-ai=y", Preferences{Training: permitted}},
		{ContentUsage, "ai=n, train-ai=n", Preferences{Training: reserved}},
		{ContentUsage, "ai=y", Preferences{}},
	} {
		if got := ReadValue(c.signal, c.value); got != c.want {
			t.Errorf("%s %q: got %v, want %v", c.signal, c.value, got, c.want)
		}
	}
}

func TestMendedValueEndsInANoBreakSpace(t *testing.T) {
	const want = "Content-Signal: ai-train=no\u00A0"
	if got := ReadLines("Content-Signal: ai-train=n\u00A0").Lines[0].Mended(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFileWithoutTermsCostsNoAllocation(t *testing.T) {
	body := []byte("# Our rules\nUser-agent: *\nDisallow: /license/\nCrawl-delay: 2\nSitemap: https://a.example/s.xml\n")
	var f *File
	if n := testing.AllocsPerRun(10, func() { f = Read(body) }); n != 0 || f != nil {
		t.Errorf("got %v after %v allocations", f, n)
	}
}
