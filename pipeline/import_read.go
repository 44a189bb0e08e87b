package pipeline

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/robotscensus/robotscensus/pipeline/internal/archive"
	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
	"github.com/robotscensus/robotscensus/pipeline/internal/warc"
)

// inputReader passes the answers of one input to the store.
type inputReader struct {
	*importJob
	ctx    context.Context
	input  *importInput
	stager *store.Stager
	warned bool
}

// read gives no version for an input that had warnings. A resumed import then
// reads it again, and so names and counts all that an undisturbed one would.
func (j *importJob) read(ctx context.Context, in *importInput, stager *store.Stager) (version string, err error) {
	r := &inputReader{importJob: j, ctx: ctx, input: in, stager: stager}
	switch in.kind {
	case bodiesInput:
		err = r.readBodies(archive.Bodies(in.path, r.passed))
	case warcInput:
		err = r.readWARCFile()
	case streamInput:
		err = r.readStream()
	}
	if r.warned {
		return "", err
	}
	return in.version, err
}

func (r *inputReader) passed(name, why string) {
	r.warned = true
	r.notices.passed(fmt.Sprintf("%q in %s", name, r.input.name()), why)
}

func (r *inputReader) damaged(d warc.Damage) {
	r.warned = true
	r.stager.Withdraw(d.Withdrawn)
	r.notices.damaged(r.input.name(), d)
}

func (r *inputReader) readBodies(entries iter.Seq2[archive.Entry, error]) error {
	for entry, err := range entries {
		if errors.Is(err, archive.ErrFormat) {
			err = fmt.Errorf("%s: not a WARC file, a folder, a tar or a zip", r.input.name())
		}
		if err != nil {
			return badInput{err}
		}
		entry.Capture.FetchedAt = r.date()
		if err := r.add(entry.Capture); err != nil {
			return err
		}
	}
	return nil
}

func (r *inputReader) add(response *capture.Capture) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	r.progress.answered()
	return r.stager.Add(response)
}

func (r *inputReader) readWARCFile() error {
	f, err := os.Open(r.input.path)
	if err != nil {
		return badInput{err}
	}
	defer f.Close()
	if r.input.size == 0 {
		r.damaged(warc.Damage{Cause: "the file is empty"})
	}
	return r.readWARC(watchedFile{f, r})
}

func (r *inputReader) readWARC(file io.Reader) error {
	for response, err := range warc.Responses(file, r.damaged) {
		if err != nil {
			return readFailure{fmt.Errorf("%s: %w", r.input.name(), err)}
		}
		if err := r.add(response); err != nil {
			return err
		}
	}
	return nil
}

// watchedFile reports progress, and ends with the import.
type watchedFile struct {
	io.ReadSeeker
	reader *inputReader
}

func (f watchedFile) Read(p []byte) (int, error) {
	if err := f.reader.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := f.ReadSeeker.Read(p)
	f.reader.progress.read(n)
	return n, err
}

func (r *inputReader) readStream() error {
	// A read of a quiet pipe cannot be interrupted, so it is left to a goroutine that can be abandoned.
	stream, feed := io.Pipe()
	defer stream.Close()
	defer context.AfterFunc(r.ctx, func() { feed.CloseWithError(r.ctx.Err()) })()
	go func(path string, source io.Reader) {
		if path != standardInput {
			f, err := os.Open(path)
			if err != nil {
				feed.CloseWithError(err)
				return
			}
			defer f.Close()
			source = f
		}
		_, err := io.Copy(feed, source)
		feed.CloseWithError(err)
	}(r.input.path, r.options.Stdin)

	buffered := bufio.NewReaderSize(stream, warc.HeadBytes)
	head, err := buffered.Peek(warc.HeadBytes)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return readFailure{fmt.Errorf("%s: %w", r.input.name(), err)}
	case warc.Is(head):
		return r.readWARC(buffered)
	}
	r.input.kind = bodiesInput
	return r.readBodies(archive.StreamedBodies(r.input.name(), buffered, r.passed))
}
