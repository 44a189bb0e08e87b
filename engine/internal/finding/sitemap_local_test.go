package finding_test

import "testing"

func TestSitemapLocal(t *testing.T) {
	expectAdvice(t, "sitemap_local", []advised{
		{"localhost", "Sitemap: http://localhost:3000/s.xml\n", fails, `"localhost"`, ""},
		{"a private address", "Sitemap: https://10.1.2.3/s.xml\n", fails, "", ""},
		{"loopback", "Sitemap: http://[::1]/s.xml\n", fails, "", ""},
		{"a local name", "Sitemap: http://shop.local/s.xml\n", fails, "", ""},
	})
	expect(t, "sitemap_local", []example{
		{"public", "Sitemap: https://localhost.example.com/s.xml\n", nil, ""},
	})
}
