package pattern

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestRespelling(t *testing.T) {
	tests := []struct {
		name     string
		spelling Spelling
		value    string
		length   int
		want     []string
	}{
		{"escapes", Normal, "/%7e%2b%zz%", 9, []string{"/~%2B%zz%"}},
		{"unfit bytes", Normal, "/é |", 13, []string{"/%C3%A9%20%7C"}},
		{"dollars", Normal, "/$a$", 6, []string{"/%24a"}},
		{"query", Normal, "/:?a/%3a", 10, []string{"/:?a/%3A", "/:?a%2F%3A", "/:?a/:"}},
		{"google", Google, "/%7e é$a", 13, []string{"/%7E %C3%A9$a"}},
		{"literal", Literal, "/%7e é*", 8, []string{"/%7e é"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var got []string
			for _, p := range tt.spelling.Append(nil, tt.value, true, 0) {
				got = append(got, p.Text)
				if p.Rank.Length() != tt.length {
					t.Errorf("length %d, want %d", p.Rank.Length(), tt.length)
				}
			}
			if !slices.Equal(got, tt.want) {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func randomText(r *rand.Rand, alphabet string, most int) string {
	text := make([]byte, r.IntN(most+1))
	for i := range text {
		text[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(text)
}

func naiveMatch(value, path string) bool {
	switch {
	case value == "":
		return true
	case value == "$":
		return path == ""
	case value[0] == '*':
		return naiveMatch(value[1:], path) || path != "" && naiveMatch(value, path[1:])
	}
	return path != "" && path[0] == value[0] && naiveMatch(value[1:], path[1:])
}

func TestSetAgreesWithANaiveMatcher(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 600 {
		set := &Set{Spelling: Literal}
		var values []string
		var ranks []Rank
		rules, starts := 1+r.IntN(2*indexAbove), []string{"/", "/", "/", "*", "a"}
		if round%10 == 0 {
			rules, starts = 3*gramsAbove, []string{"/*", "/a*"}
		}
		for rule := range rules {
			value, allow := starts[r.IntN(len(starts))]+randomText(r, "aab/*$", []int{3, 6, 14}[r.IntN(3)]), r.IntN(2) == 0
			values, ranks = append(values, value), append(ranks, RankOf(len(value), allow))
			set.Patterns = Literal.Append(set.Patterns, value, allow, int32(rule))
		}
		for range 2 * indexAfter { // before it has an index, and after
			path := "/" + strings.ReplaceAll(values[r.IntN(len(values))][1:], "*", randomText(r, "ab", 2)) + randomText(r, "aab/$", 4)
			var want []Winner
			for rule, value := range values {
				if naiveMatch(value, path) {
					want = append(want, Winner{int32(rule), ranks[rule]})
				}
			}
			slices.SortStableFunc(want, func(a, b Winner) int { return int(b.Rank - a.Rank) })
			if got := set.Matching(path); !slices.Equal(got, want) {
				t.Fatalf("%q matches %v of %q, want %v", path, got, values, want)
			}
			if got, want := set.Decide(path), append(want, Default)[0]; got != want {
				t.Fatalf("%q is decided by %v of %q, want %v", path, got, values, want)
			}
		}
	}
}

func TestUnspellReachesEveryRespelledPath(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 20_000 {
		respelled := "/" + randomText(r, "%%2346fFz", 8)
		if got := Normal.Path(Normal.Unspell(respelled)); got != respelled {
			t.Fatalf("%q comes back as %q", respelled, got)
		}
	}
}
