package warc

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"hash"
	"strings"

	"github.com/robotscensus/robotscensus/internal/capture"
)

var digestBase32 = base32.StdEncoding.WithPadding(base32.NoPadding)

// normalDigest spells a digest one way, since writers differ in letter case,
// padding and the choice of hex or base 32.
func normalDigest(text string) string {
	algorithm, value, _ := strings.Cut(text, ":")
	if value == "" || len(text) > 200 {
		return ""
	}
	algorithm = normalAlgorithm(algorithm)
	if algorithm == "sha1" && len(value) == 40 || algorithm == "sha256" && len(value) == 64 {
		if sum, err := hex.DecodeString(value); err == nil {
			value = digestBase32.EncodeToString(sum)
		}
	}
	return algorithm + ":" + strings.ToUpper(strings.TrimRight(value, "="))
}

func normalAlgorithm(label string) string { return strings.ReplaceAll(strings.ToLower(label), "-", "") }

func spellDigest(sum hash.Hash) string {
	algorithm := "sha1:"
	if sum.Size() == sha256.Size {
		algorithm = "sha256:"
	}
	return algorithm + digestBase32.EncodeToString(sum.Sum(nil))
}

func isDigestOfNothing(digest string) bool {
	return digest == spellDigest(sha1.New()) || digest == spellDigest(sha256.New())
}

// sha256Hex gives "" for a digest of another algorithm.
func sha256Hex(digest string) string {
	value, ok := strings.CutPrefix(digest, "sha256:")
	sum, err := digestBase32.DecodeString(value)
	if !ok || err != nil {
		return ""
	}
	return hex.EncodeToString(sum)
}

// missingDigest starts the digest by which a revisit could not yet find r, or
// gives nil. The store has the SHA-256 of every payload that is not encoded.
func missingDigest(r *capture.Capture) hash.Hash {
	switch {
	case !strings.HasPrefix(r.Digest, "sha1:"):
		return sha1.New()
	case r.Header["Content-Encoding"] != nil:
		return sha256.New()
	}
	return nil
}
