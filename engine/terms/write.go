package terms

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

func vocabularyOf(signal Signal) *vocabulary {
	if signal == ContentSignal {
		return &contentSignal
	}
	return &contentUsage
}

// Write gives the Content-Signal or Content-Usage line that says this of the paths of a
// pattern, which may be empty. What is unclear is written as reserved.
func (p Preferences) Write(signal Signal, pattern string) string {
	return scan.Trim(vocabularyOf(signal).key + ": " + scan.Trim(pattern+" "+p.value(signal)))
}

func (p Preferences) value(signal Signal) string {
	v := vocabularyOf(signal)
	var pairs []string
	for use, label := range v.labels {
		if p[use].Verdict.Refuses() {
			pairs = append(pairs, label+"="+v.no)
		} else if p[use].Verdict == Permitted {
			pairs = append(pairs, label+"="+v.yes)
		}
	}
	return strings.Join(pairs, ", ")
}

// refusals keeps what is refused, as reserved.
func (p Preferences) refusals() (refused Preferences) {
	for use := range p {
		if p[use].Verdict.Refuses() {
			refused[use].Verdict = Reserved
		}
	}
	return refused
}

// Mended gives the line with each unclear refusal written so that it counts, and
// with no other verdict changed. It gives "" if there is none, or if the line contradicts itself.
func (l *Line) Mended() string {
	want, v := l.Says, vocabularyOf(l.Signal)
	for use := range want {
		if want[use].Verdict == Unclear {
			want[use] = Preference{Verdict: Reserved}
		}
	}
	if want == l.Says {
		return ""
	}
	value := loosePair.ReplaceAllStringFunc(l.Value, func(pair string) string {
		parts := loosePair.FindStringSubmatch(scan.Lower(pair))
		if parts[1] == contentSignal.labels[Training] && isRefusal(parts[2]) {
			parts[1] = v.labels[Training]
		}
		if slices.Contains(v.labels[:], parts[1]) && isRefusal(parts[2]) {
			return parts[1] + "=" + v.no
		}
		return pair
	})
	if l.Says[Training].Cause == WrongLabel {
		switch members, _ := parseDictionary(l.Value); {
		case members[v.labels[Training]] == v.yes:
			return ""
		case ReadValue(l.Signal, value) != want:
			value += ", " + v.labels[Training] + "=" + v.no
		}
	}
	content, comment, commented := strings.Cut(l.Text, "#")
	if ReadValue(l.Signal, value) != want {
		// The rest of a value that does not parse has counted for nothing, and only its owner can say that it should.
		value, comment, commented = want.value(l.Signal), " was: "+l.Value+strings.TrimSuffix(" #"+comment, " #"), true
	}
	text := strings.TrimSuffix(strings.TrimRight(content, " \t"), l.Value) + value
	if commented {
		text += " #" + comment
	}
	return text
}
