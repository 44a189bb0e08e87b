package inspect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/inspect"
)

func TestNewEdit(t *testing.T) {
	const cart = "User-agent: *\nDisallow: /cart\n"
	for _, c := range []struct{ name, old, updated, text, meaning string }{
		{"line ends", cart, strings.ReplaceAll(cart, "\n", "\r\n"), "", ""},
		{"a comment", cart, cart + "# \x1b[2J", `@@ -1,2 +1,3 @@| User-agent: *| Disallow: /cart|+# \x1B[2J`, ""},
		{"a file goes", cart, "", "@@ -1,2 +0,0 @@|-User-agent: *|-Disallow: /cart", "[*] [{opened went line 2, Disallow: /cart /cart}]"},
		{"two tokens", "", "User-agent: a\nUser-agent: b\nDisallow: /", "@@ -0,0 +1,3 @@|+User-agent: a|+User-agent: b|+Disallow: /", "[a b] [{closed came line 3, Disallow: / /}]"},
	} {
		edit, meaning := inspect.NewEdit([]byte(c.old), []byte(c.updated)), ""
		for _, group := range edit.Tokens {
			meaning += fmt.Sprint(group.Tokens, group.Paths)
		}
		if text := strings.Join(edit.Text, "|"); text != c.text || meaning != c.meaning || edit.Equal != (c.meaning == "") {
			t.Errorf("%s: got %q and %q, equal %t", c.name, text, meaning, edit.Equal)
		}
	}
}
