package finding_test

import "testing"

func TestRegexSyntax(t *testing.T) {
	expect(t, "regex_syntax", []example{
		{"classes and groups", all + "Disallow: /[0-9]/\nDisallow: /(a|b)/\nDisallow: /[Aa]dmin\n", at(2, 3, 4), "\"[0-9]\""},
		{"marks", all + "Disallow: ^/a\nDisallow: /*\\.pdf$\nDisallow: /a/.*/b\n", at(2, 3, 4), ""},
		{"what URLs hold", all + "Disallow: /*?tag[0]=\nDisallow: /*?a[]=\nDisallow: /a|b\nDisallow: /index.*\nDisallow: /.*\nDisallow: /wiki/A_(b)\nDisallow: /c++\n", nil, ""},
	})
}

func TestRegexSyntaxAdvice(t *testing.T) {
	expectAdvice(t, "regex_syntax", []advised{
		{"the platform's line", "# we use Shopify\n" + all + "Disallow: /products/*-[a-f0-9][a-f0-9]-remote\n", harmless, "Shopify wrote this line.", ""},
		{"the owner's line", "# we use Shopify\n" + all + "Disallow: /sale/[0-9]\n", fails, "", ""},
		{"in the managed block", "# BEGIN Cloudflare Managed content\n" + all + "Disallow: /[0-9]\n# END Cloudflare Managed Content\n", harmless, "Cloudflare wrote", ""},
	})
}
