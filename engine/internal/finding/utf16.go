package finding

var utf16Check = register(Check{
	Code:    "utf16",
	Class:   delivery,
	Summary: "The file is UTF-16",
	Source:  rfcAccess,
	file:    utf16,
})

const utf16Message = "The file is UTF-16, so a crawler that does not convert it finds no rules. Save it as UTF-8."

func utf16(f *File) {
	if f.Text.UTF16 || isUnmarkedUTF16(f.Text.Content) {
		f.report(0, utf16Message)
	}
}

// isUnmarkedUTF16 reports whether every other byte at the start is a NUL, as
// in ASCII saved as UTF-16 without a byte order mark.
func isUnmarkedUTF16(text string) bool {
	const sample = 16
	if len(text) < sample {
		return false
	}
	for i := 1; i < sample; i++ {
		if (text[i] == 0) == (text[i-1] == 0) {
			return false
		}
	}
	return true
}
