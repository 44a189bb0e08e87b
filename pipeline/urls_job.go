package pipeline

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/robotscensus/robotscensus/internal/dataset"
	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/internal/weight"
)

// A urlJob is one call of DecideURLs. write calls save, and save calls decide,
// so that a failure anywhere leaves neither a file nor a list.
type urlJob struct {
	census *Census
	URLOptions
	crawl     store.Crawl
	question  dataset.Question
	keeper    *dataset.Keeper
	finishOut func() error
	summary   URLSummary
}

func (j *urlJob) write(ctx context.Context, w io.Writer) error {
	out, err := dataset.NewOut(w, j.Out)
	if err != nil {
		return err
	}
	if len(j.Keep) > 0 {
		j.keeper = dataset.NewKeeper(out, j.Keep)
		j.question.Outputs, j.finishOut = append(j.question.Outputs, j.keeper.Write), j.keeper.Finish
		return j.save(ctx)
	}
	table, err := dataset.NewTable(out, j.question.Agents, j.Explain)
	if err != nil {
		return err
	}
	j.question.Outputs, j.finishOut = append(j.question.Outputs, table.Write), table.Finish
	return j.save(ctx)
}

func (j *urlJob) save(ctx context.Context) error {
	if j.Save == "" {
		return j.decide(ctx)
	}
	list := store.VerdictList{Name: j.Save, Crawl: j.crawl.Name, Dialect: j.Dialect.String(), Match: j.Match}
	for _, agent := range j.question.Agents {
		list.Agents = append(list.Agents, agent.Token)
	}
	return j.census.store.SaveVerdicts(ctx, list, func(add func(store.VerdictRow) error) error {
		grounds := make([]byte, len(list.Agents))
		j.question.Outputs = append(j.question.Outputs, func(r *dataset.Row) error {
			for i, ground := range r.Grounds {
				grounds[i] = byte(ground)
			}
			return add(store.VerdictRow{URL: r.URL, Origin: r.Origin, Weight: r.Weight, Grounds: grounds, Lines: r.Lines})
		})
		return j.decide(ctx)
	})
}

func (j *urlJob) decide(ctx context.Context) error {
	snapshot, err := j.census.store.Snapshot(ctx)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	audit, err := dataset.Start(ctx, snapshot, j.crawl, j.question)
	if err != nil {
		return err
	}
	if err = j.addURLs(ctx, audit); err == nil {
		err = audit.Flush(ctx)
	}
	sums := audit.Finish()
	if err != nil {
		return err
	}
	j.summary = j.summarize(audit, sums)
	switch {
	case j.finishOut == nil:
		return nil
	case j.keeper != nil && j.summary.URLs > 0 && j.summary.Any.Unknown.URLs == j.summary.URLs:
		return j.errAllUnknown()
	}
	return j.finishOut()
}

// errAllUnknown refuses a filter that would keep every row or none, whatever the sites say.
func (j *urlJob) errAllUnknown() error {
	remedy := "crawl the dataset first, or name its crawl with --crawl"
	for _, match := range []string{"site", "host"} {
		if gain := j.summary.Gains[match].URLs; gain > 0 {
			remedy = fmt.Sprintf("--match %s would decide %s", match, plaintext.Count(gain, "URL", "URLs"))
		}
	}
	return fmt.Errorf("--keep: crawl %s has a usable answer from none of the dataset's origins, so every URL is unknown; %s", j.crawl.Name, remedy)
}

func (j *urlJob) addURLs(ctx context.Context, audit *dataset.Audit) error {
	if len(j.Paths) > 0 {
		return audit.AddPaths(ctx, j.Paths)
	}
	reader := dataset.Reader{Audit: audit, Weight: j.Weight, Decimal: weight.Mark(j.Decimal), Keeper: j.keeper, Options: input.Options{
		EveryRow: true, WholeURLs: true, Column: j.Column, Names: []string{j.Weight}, Encoding: input.Encoding(j.Encoding), Quotes: input.Quotes(j.Quotes),
		Warn: func(w input.Warning) { j.census.warn(w.Error()) },
	}}
	if j.URLs != nil {
		return reader.ReadSeq(ctx, j.URLs)
	}
	if err := reader.Read(ctx, j.Files); err != nil {
		return err
	}
	if reader.Unweighed > 0 {
		j.census.warn(fmt.Sprintf("warning: %s no weight, and so none in the shares of weight", plaintext.Count(reader.Unweighed, "row has", "rows have")))
	}
	return nil
}

func (j *urlJob) tellEach(r *dataset.Row) error {
	// A copy, or one URL that is kept would keep its whole batch.
	decided := DecidedURL{URL: strings.Clone(r.URL), Origin: strings.Clone(r.Origin), Verdict: r.Verdict(), Reason: r.Grounds[0].Reason()}
	for i, ground := range r.Grounds {
		decided.Agents = append(decided.Agents, AgentVerdict{j.question.Agents[i].Token, ground.Verdict(), ground.Via(), int(r.Lines[i])})
	}
	return j.Each(decided)
}
