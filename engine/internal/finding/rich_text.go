package finding

import "strings"

var richTextCheck = register(Check{
	Code:    "rich_text",
	Class:   syntax,
	Summary: "The file was saved as rich text",
	Source:  rfcAccess,
})

func isRichText(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), `{\rtf`) }

// richText is the only finding of such a file, whose every line would be a fault.
func richText() Finding {
	return Finding{Check: richTextCheck, note: say("The file is rich text (RTF), whose markup hides keys and spoils values. Save it as plain text.")}
}
