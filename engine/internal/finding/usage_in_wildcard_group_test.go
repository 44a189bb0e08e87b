package finding_test

import "testing"

func TestUsageInWildcardGroup(t *testing.T) {
	expectAdvice(t, "usage_in_wildcard_group", []advised{
		{"an open group", reserving + "User-agent: A\nUser-agent: B\nAllow: /\n", fails, `does not reach "a"`, reserving + "User-agent: A\nUser-agent: B\nContent-Signal: ai-train=no\nAllow: /\n"},
		{"a blocked group", reserving + "User-agent: A\nDisallow: /\n", harmless, "", reserving + "User-agent: A\nContent-Signal: ai-train=no\nDisallow: /\n"},
		{"an exception", reserving + "Content-Signal: /a ai-train=yes\nUser-agent: A\n", fails, "",
			reserving + "Content-Signal: /a ai-train=yes\nUser-agent: A\nContent-Signal: ai-train=no, search=yes\nContent-Signal: /a ai-train=yes\n"},
		{"a wide space in the path", all + "Content-Usage: /a\u3000b train-ai=n\nUser-agent: A\n", fails, "",
			all + "Content-Usage: /a\u3000b train-ai=n\nUser-agent: A\nContent-Usage: /a\u3000b train-ai=n\n"},
		{"inside the block of Cloudflare", managed, harmless, "Cloudflare wrote", ""},
		{"after it", managed + "User-agent: A\nAllow: /\n", harmless, "", managed + "User-agent: A\nContent-Signal: ai-train=no\nAllow: /\n"},
		{"a licence", all + "License: https://a.example/l.xml\nAllow: /\nUser-agent: A\nAllow: /\n", harmless, "Move it above", ""},
	})
	expect(t, "usage_in_wildcard_group", []example{
		{"a line of its own", reserving + "User-agent: A\nContent-Signal: search=yes\n", nil, ""},
		{"only permissions", all + "Content-Signal: search=yes\nUser-agent: A\nAllow: /\n", nil, ""},
	})
}

const (
	reserving = all + "Content-Signal: search=yes, ai-train=no\nAllow: /\n"
	managed   = "# BEGIN Cloudflare Managed content\n" + reserving + "User-agent: GPTBot\nDisallow: /\n# END Cloudflare Managed Content\n"
)
