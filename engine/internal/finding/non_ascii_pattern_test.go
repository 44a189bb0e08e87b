package finding_test

import "testing"

func TestNonASCIIPattern(t *testing.T) {
	expect(t, "non_ascii_pattern", []example{
		{"raw", all + "Disallow: /café\n", at(2), "\"/caf%C3%A9\""},
		{"escaped, or in a comment", all + "Disallow: /caf%C3%A9 # café\n", nil, ""},
	})
}

func TestNonASCIIPatternAdvice(t *testing.T) {
	expectAdvice(t, "non_ascii_pattern", []advised{
		{"raw", all + "Disallow: /é\n", harmless, "changes no verdict", all + "Disallow: /%C3%A9\n"},
	})
}
