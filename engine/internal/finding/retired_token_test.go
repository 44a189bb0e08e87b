package finding_test

import "testing"

func TestRetiredToken(t *testing.T) {
	expect(t, "retired_token", []example{
		{"alone", "User-agent: anthropic-ai\nDisallow: /\n", at(1), "User-agent: ClaudeBot"},
		{"beside its successor", "User-agent: Claude-Web\nDisallow: /\nUser-agent: claudebot\nDisallow: /\n", nil, ""},
		{"in the wildcard group", "User-agent: anthropic-ai\nUser-agent: b\nUser-agent: *\nDisallow: /\n", nil, ""},
		{"current", "User-agent: GPTBot\nDisallow: /\n", nil, ""},
	})
}

func TestRetiredTokenAdvice(t *testing.T) {
	expectAdvice(t, "retired_token", []advised{
		{"alone", "User-agent: Claude-Web\nDisallow: /\n", fails, "", "User-agent: Claude-Web\nUser-agent: ClaudeBot\nDisallow: /\n"},
	})
}
