package finding_test

import "testing"

func TestLibraryMisreads(t *testing.T) {
	expect(t, "library_misreads", []example{
		{"plain rules", all + "Allow: /a/b\nDisallow: /a\n", nil, ""},
		{"a wildcard", all + "Disallow: /*.pdf$\n", at(2), `Python 3.11.7 fetches "/page.pdf", which RFC 9309 closes, because it takes * and $ for ordinary characters. No spelling`},
		{"a last star", all + "Disallow: /a/*\n", at(2), `read it alike as "Disallow: /a/".`},
		{"a last star that outranks", all + "Disallow: /a/*\nAllow: /a/\n", at(2, 2), "No spelling"},
		{"a needless escape", all + "Disallow: /%7Ea\n", at(2), `read it alike as "Disallow: /~a".`},
		{"a blank line", all + "\nDisallow: /a\n", at(2), "a blank line ends the group. Remove it"},
		{"the order of rules", all + "Disallow: /a\nAllow: /a/b\n", at(3), "stands above line 2"},
		{"an empty rule first", all + "Disallow:\nDisallow: /a\n", at(3), "without line 2"},
		{"a second group", all + "Disallow: /a\n" + all + "Disallow: /b\n", at(3), "one group of its own, with these rules and those below line 1"},
		{"one finding for four libraries", "User-agent: x\nCrawl-delay: 1\nUser-agent: y\nDisallow: /a\n", at(2), "also misread by urllib.robotparser of Python 3.14.8 and Protego"},
		{"a version", "User-agent: GPTBot/1.0\nDisallow: /\n", at(1), `read it alike as "User-agent: GPTBot".`},
		{"a parameter", all + "Disallow: /*sort=\n", at(2, 2), "No spelling"},
		{"a path that nobody asks for", all + "Disallow: /[id]/\nDisallow: /a/./b\n", nil, ""},
		{"an error", all + "# caf\xE9\n", at(2), "raises an error on this file"},
	})
}
