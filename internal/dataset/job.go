package dataset

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/atomicfile"
	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/internal/usage"
)

// A Run is the crawl that decides, and who hears how it goes.
type Run struct {
	Store    *store.Store
	Crawl    store.Crawl
	Progress func(moreURLs int)
	Warn     func(message string)
}

// Decide takes options that are valid.
func (r Run) Decide(ctx context.Context, o Options) (_ Summary, err error) {
	if len(o.Keep) > 0 && !r.Crawl.Finished() {
		return Summary{}, fmt.Errorf("--keep: crawl %s is unfinished, so URLs that its sites disallow would pass as unknown; %s", r.Crawl.Name, r.Crawl.HowToFinish())
	}
	o.Match = cmp.Or(o.Match, "origin")
	j := &job{run: r, Options: o, question: question{
		Dialect: o.Dialect, Match: Match(slices.Index(matchNames, o.Match)),
		WithLines: o.Explain || o.Save != "" || o.Each != nil, WithRules: o.Explain, Keep: o.Keep, Progress: r.Progress, Warn: r.Warn,
	}}
	if j.question.Agents, err = r.agentsNamed(ctx, o.Agents); err != nil {
		return Summary{}, err
	}
	if j.question.Uses, err = usesOf(o.Uses, j.question.Agents); err != nil {
		return Summary{}, err
	}
	if len(j.question.Uses) > 0 {
		j.question.Kinds = document.Names(document.Stating(r.Crawl.Also()))
	} else if len(o.Uses) == 0 && len(o.Keep) > 0 && slices.ContainsFunc(j.question.Agents, isForTraining) {
		r.Warn("note: not every crawler is known to be for AI training, so rows whose sites reserve it are kept; --use training drops them")
	}
	if o.By != "" {
		j.splitter = newSplitter(o.By)
	}
	if o.Each != nil {
		j.question.Outputs = append(j.question.Outputs, j.tellEach)
	}
	if o.Out == "" {
		err = j.save(ctx)
	} else {
		err = atomicfile.Write("--out", o.Out, func(w io.Writer) error { return j.write(ctx, w) })
	}
	return j.summary, err
}

// agentsNamed gives each crawler once; without names, the AI training ones.
func (r Run) agentsNamed(ctx context.Context, names []string) (agents []engine.Agent, err error) {
	known, err := r.Store.Agents(ctx, r.Crawl.Name)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		agents = slices.DeleteFunc(known, func(a engine.Agent) bool { return !isForTraining(a) || a.Retired })
		if len(agents) == 0 {
			return nil, errors.New("the agents table holds no AI training crawler: name one with --agent")
		}
	}
	for _, name := range names {
		agent := engine.FindAgent(known, strings.TrimSpace(name))
		switch {
		case agent.Token == "":
			return nil, fmt.Errorf("--agent %q: give a crawler's token, such as GPTBot", name)
		case slices.ContainsFunc(agents, func(a engine.Agent) bool { return a.Token == agent.Token }):
			continue
		case agent.Purpose == "" && agent.Token != "*":
			r.Warn(fmt.Sprintf("note: %q is no known crawler; it reads the groups that name %q, or else those of *", name, agent.Token))
		case agent.Caveat() != "":
			r.Warn("note: " + agent.Caveat())
		}
		agents = append(agents, agent)
	}
	return agents, nil
}

// A job is one call of Decide. write calls save, and save calls decide,
// so that a failure anywhere leaves neither a file nor a list.
type job struct {
	Options
	run          Run
	question     question
	keeper       *keeper
	splitter     *splitter
	finishOut    func() error
	summary      Summary
	sampledPages int64
}

func (j *job) write(ctx context.Context, w io.Writer) error {
	out, err := newOutFile(w, j.Out)
	if err != nil {
		return err
	}
	switch {
	case len(j.Keep) == 0:
		table, err := newVerdictTable(out, &j.question, j.Explain)
		if err != nil {
			return err
		}
		j.question.Outputs, j.finishOut = append(j.question.Outputs, table.Write), table.Finish
	case j.Pages:
		if err := j.keepPages(out); err != nil {
			return err
		}
	default:
		j.keeper = newKeeper(out, j.Keep)
		j.question.Outputs, j.finishOut = append(j.question.Outputs, j.keeper.Write), j.keeper.Finish
	}
	return j.save(ctx)
}

func (j *job) save(ctx context.Context) error {
	if j.Save == "" {
		return j.decide(ctx)
	}
	list := store.VerdictList{Name: j.Save, Crawl: j.run.Crawl.Name, Dialect: j.Dialect.String(), Match: j.Match}
	for _, agent := range j.question.Agents {
		list.Agents = append(list.Agents, agent.Token)
	}
	for _, use := range j.question.Uses {
		list.Uses = append(list.Uses, use.String())
	}
	return j.run.Store.SaveVerdicts(ctx, list, func(add func(store.VerdictRow) error) error {
		grounds, uses := make([]byte, len(list.Agents)), make([]byte, len(list.Agents)*len(list.Uses))
		j.question.Outputs = append(j.question.Outputs, func(r *decidedRow) error {
			for i, ground := range r.Grounds {
				grounds[i] = byte(ground)
			}
			for i, verdict := range r.AgentUses {
				uses[i] = byte(verdict)
			}
			row := store.VerdictRow{URL: r.URL, Origin: r.Origin, Weight: r.Weight, Grounds: grounds, Lines: r.Lines, UseVerdicts: uses}
			if stated := slices.DeleteFunc(slices.Clone(r.Uses), func(use DecidedUse) bool { return use.Signal == "" }); len(stated) > 0 {
				row.Statements, _ = json.Marshal(stated) // strings and numbers always encode
			}
			return add(row)
		})
		return j.decide(ctx)
	})
}

func (j *job) decide(ctx context.Context) error {
	snapshot, err := j.run.Store.Snapshot(ctx)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	d, err := startDecider(ctx, snapshot, j.run.Crawl, j.question)
	if err != nil {
		return err
	}
	if err = j.addURLs(ctx, d); err == nil {
		err = d.Flush(ctx)
	}
	d.Finish()
	if err != nil {
		return err
	}
	j.summary = j.summarize(d)
	switch {
	case j.finishOut == nil:
		return nil
	case len(j.Keep) > 0 && j.summary.URLs > 0 && j.summary.Any.Unknown.URLs == j.summary.URLs:
		return j.errAllUnknown()
	}
	return j.finishOut()
}

// errAllUnknown refuses a filter that would keep every row or none, whatever the sites say.
func (j *job) errAllUnknown() error {
	remedy := "crawl the dataset first, or name its crawl with --crawl"
	for _, match := range []string{"site", "host"} {
		if gain := j.summary.Gains[match].URLs; gain > 0 {
			remedy = fmt.Sprintf("--match %s would decide %s", match, plaintext.Count(gain, "URL", "URLs"))
		}
	}
	return fmt.Errorf("--keep: crawl %s has a usable answer from none of the dataset's origins, so every URL is unknown; %s", j.run.Crawl.Name, remedy)
}

func (j *job) addURLs(ctx context.Context, d *decider) error {
	if len(j.Paths) > 0 {
		return d.addPaths(ctx, j.Paths)
	}
	if j.Pages {
		return j.addPages(ctx, d)
	}
	reader := tableReader{job: j, decider: d, options: input.Options{
		EveryRow: true, WholeURLs: true, Column: j.Column, Names: []string{j.Weight, j.By}, Encoding: input.Encoding(j.Encoding), Quotes: input.Quotes(j.Quotes),
		Warn: func(w input.Warning) { j.run.Warn(w.Error()) },
	}}
	if j.URLs != nil {
		return reader.readSeq(ctx, j.URLs)
	}
	return reader.readFiles(ctx)
}

func (j *job) tellEach(r *decidedRow) error {
	// The texts are copied, since those of r hold only until the next row.
	decided := DecidedURL{URL: strings.Clone(r.URL), Origin: strings.Clone(r.Origin), Verdict: r.Verdict(), Reason: r.Grounds[0].Reason()}
	for _, use := range r.Uses {
		use.Signal, use.Source, use.Text = strings.Clone(use.Signal), strings.Clone(use.Source), strings.Clone(use.Text)
		decided.Uses = append(decided.Uses, use)
	}
	for i, ground := range r.Grounds {
		agent := AgentVerdict{Agent: j.question.Agents[i].Token, Verdict: ground.Verdict(), Via: ground.Via(), Line: int(r.Lines[i])}
		fields := [...]*string{usage.Training: &agent.Training, usage.AIInput: &agent.AIInput, usage.Search: &agent.Search}
		for u, use := range j.question.Uses {
			*fields[use] = r.AgentUses[i*len(r.Uses)+u].String()
		}
		decided.Agents = append(decided.Agents, agent)
	}
	return j.Each(decided)
}
