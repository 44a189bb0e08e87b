package dataset

// limits bound the memory and the disk that deciding takes. Tests lower them.
var limits = struct {
	// A batch ends once it has bytesPerBody for each body that its rows need, which take longer
	// to read than the body takes to load. So the cost of a row does not grow with the crawl.
	bytesPerBody, leastBatchBytes int

	trayRows     int
	bucketBodies int   // at most
	taskQueries  int   // the least that a worker takes
	blockBytes   int   // the buffer of each stream
	chunkBytes   int   // what a worker holds of a bucket's rows and their verdicts
	loadBytes    int32 // the bodies, or the documents, of one query
	keptBytes    int64 // the bodies that stay parsed for later batches, and likewise the origins' own terms
}{
	bytesPerBody: 8 << 10, leastBatchBytes: 2 << 20,
	trayRows: 4096, bucketBodies: 512, taskQueries: 4096, blockBytes: 30 << 10, chunkBytes: 8 << 20, loadBytes: 4 << 20, keptBytes: 48 << 20,
}

// A row is one URL of the dataset.
type row struct {
	url, source     string
	shownOrigin     string  // as in a decidedRow
	values          []int32 // the numbers of its values of --by
	weight          float64
	origin          int32 // the nearest in the crawl, or none
	toLocate        int32 // the length of its origin in url, if that is plain and left to the filer to look up
	distance        Match
	noURL, noScheme bool
	cut             bool // as in the view pages
}

func (r *row) head() string { return r.url[:r.toLocate] }

// matches reports whether the row is decided by the answer of its nearest origin.
func (q *question) matches(r *row) bool { return r.origin != none && r.distance <= q.Match }

// A batch is a run of rows, on disk. Each row that has an origin in the crawl also leaves a query in a bucket.
type batch struct {
	origins   *origins
	withTexts bool // whether the rows are put out, and not just counted
	wholeURLs bool // a library may look at more than the path
	cellBytes int

	spool   spool
	rows    stream
	buckets []bucket
	width   int32 // how many bodies each has

	needs  []bool // by body
	bodies int    // how many it needs
	bytes  int    // with the verdicts that are to come
}

// A bucket is the part of a batch that some bodies decide.
type bucket struct {
	size     int
	queries  stream
	verdicts stream // one for each query, in their order
	rules    stream // those that have disallowed a URL
}

func newBatch(known *origins, q *question) *batch {
	b := &batch{origins: known, withTexts: q.Outputs != nil, wholeURLs: q.Dialect.IsLibrary(), cellBytes: q.cellBytes(), needs: make([]bool, len(known.bodies))}
	const leastBuckets = 64 // so that a small crawl has work for every worker
	b.width = int32(min(len(known.bodies)/leastBuckets+1, limits.bucketBodies))
	b.buckets = make([]bucket, len(known.bodies)/int(b.width)+1)
	b.reset()
	return b
}

func (b *batch) isFull() bool {
	return b.bytes >= max(limits.leastBatchBytes, limits.bytesPerBody*b.bodies)
}

// reset empties the batch, and lets go of its buffers.
func (b *batch) reset() {
	empty := stream{spool: &b.spool}
	b.rows = empty
	for i := range b.buckets {
		b.buckets[i] = bucket{queries: empty, verdicts: empty, rules: empty}
	}
	clear(b.needs)
	b.spool.size, b.bodies, b.bytes = 0, 0, 0
}

func (b *batch) add(r *row) error {
	s := &b.rows
	before := len(s.buffer)
	s.putFloat(r.weight)
	s.putInt(r.origin)
	s.putByte(byte(r.distance))
	s.putBool(r.noURL)
	s.putCount(len(r.values))
	for _, value := range r.values {
		s.putCount(int(value))
	}
	if b.withTexts {
		s.putText(r.url)
		s.putText(r.shownOrigin)
		s.putText(r.source)
		s.putBool(r.cut)
	}
	if r.origin != none {
		at, err := b.addQuery(r)
		if err != nil {
			return err
		}
		s.putCount(at)
	}
	b.bytes += len(s.buffer) - before
	return s.endRecord()
}

// readRow reads what add wrote. It gives the stream whose next record has the row's verdicts, or nil.
func (b *batch) readRow(r *row) *stream {
	s := &b.rows
	r.weight, r.origin, r.distance, r.noURL, r.values = s.float(), s.int(), Match(s.byte()), s.bool(), r.values[:0]
	for range s.count() {
		r.values = append(r.values, int32(s.count()))
	}
	if b.withTexts {
		r.url, r.shownOrigin, r.source, r.cut = s.text(), s.text(), s.text(), s.bool()
	}
	if r.origin == none {
		return nil
	}
	return &b.buckets[s.count()].verdicts
}

// A query is what deciding needs of a row.
type query struct {
	url          string // or only its path
	weight       float64
	origin, body int32
	index        int32 // in its chunk
	distance     Match
}

// addQuery gives the bucket that it chose. All the rows of an origin go to the same, and so do those of a file.
func (b *batch) addQuery(r *row) (at int, err error) {
	body, url := b.origins.bodyOf[r.origin], r.url
	if at = int(body / b.width); body < firstBody { // too many origins have no file for one bucket to load their documents
		at = int(r.origin) % len(b.buckets)
	}
	if !b.needs[body] {
		b.needs[body] = true
		b.bodies++
	}
	if r.noScheme {
		url = b.origins.name(r.origin) + url[originEnd(url):]
	} else if path := url[r.toLocate:]; path != "" && !b.wholeURLs {
		url = path
	}
	b.buckets[at].size++
	s := &b.buckets[at].queries
	before := len(s.buffer)
	s.putText(url)
	s.putFloat(r.weight)
	s.putInt(r.origin)
	s.putInt(body)
	s.putByte(byte(r.distance))
	b.bytes += len(s.buffer) - before + b.cellBytes
	return at, s.endRecord()
}

func readQuery(s *fieldReader) query {
	return query{url: s.text(), weight: s.float(), origin: s.int(), body: s.int(), distance: Match(s.byte())}
}
