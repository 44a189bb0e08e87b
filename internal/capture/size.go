package capture

import "net/http"

// Size is about how much memory a capture holds in what a site can make large. A nil capture holds none.
func (c *Capture) Size() int {
	if c == nil {
		return 0
	}
	size := len(c.Body) + len(c.FinalURL) + HeaderSize(c.Header)
	for _, hop := range c.Chain {
		size += len(hop.URL)
	}
	return size
}

// HeaderSize is about how much memory a header holds.
func HeaderSize(h http.Header) (size int) {
	const entry = 64
	for name, values := range h {
		for _, value := range values {
			size += entry + len(name) + len(value)
		}
	}
	return size
}
