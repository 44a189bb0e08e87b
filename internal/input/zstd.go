package input

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
)

const (
	zstdMark = "\x28\xb5\x2f\xfd"
	// A WARC file may start with a frame that holds its dictionary, which may itself be compressed.
	zstdDictionaryMark = "\x5d\x2a\x4d\x18"
	maxDictionary      = 16 << 20
)

func zstdWithDictionary(r io.Reader) (io.Reader, error) {
	var frame struct{ Mark, Size uint32 }
	if err := binary.Read(r, binary.LittleEndian, &frame); err != nil {
		return nil, err
	}
	if frame.Size > maxDictionary {
		return nil, errors.New("its dictionary is over 16 MiB")
	}
	dictionary := make([]byte, frame.Size)
	if _, err := io.ReadFull(r, dictionary); err != nil {
		return nil, err
	}
	if bytes.HasPrefix(dictionary, []byte(zstdMark)) {
		decoder, err := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxDictionary))
		if err != nil {
			return nil, err
		}
		defer decoder.Close()
		if dictionary, err = decoder.DecodeAll(dictionary, nil); err != nil {
			return nil, err
		}
	}
	return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderDicts(dictionary))
}
