// Libraries asks the real crawler libraries, and lists where a dialect answers
// otherwise. `make libraries` installs them and runs it.
package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
)

var (
	//go:embed ask.py
	askPython string
	//go:embed ask.js
	askNode string
)

// commands start each library from its folder, which is named after its dialect.
var commands = map[engine.Dialect][]string{
	engine.Python311:    {"bin/python3", "-c", askPython, "urllib"},
	engine.Python314:    {"bin/python3", "-c", askPython, "urllib"},
	engine.Protego:      {"bin/python3", "-c", askPython, "protego"},
	engine.RobotsParser: {"bin/node", "-e", askNode},
}

func main() {
	data := flag.String("data", "", "the `folder` that holds libraries/ and corpora/")
	installed := flag.String("installed", "", "the `folder` that holds the libraries")
	random := flag.Int("random", 5000, "how many `files` to make up")
	flag.Parse()
	if err := run(*data, *installed, *random); err != nil {
		fmt.Fprintln(os.Stderr, "libraries:", err)
		os.Exit(1)
	}
}

func run(data, installed string, random int) error {
	recorded, examples, err := questionsIn(data)
	if err != nil {
		return err
	}
	madeUp := randomQuestions(random)
	differences := 0
	for _, d := range engine.Libraries() {
		for _, set := range []struct {
			name      string
			questions []question
		}{{"recorded questions", recorded}, {"examples that Audit finds in the corpora", examples[d]}, {"made-up questions", madeUp}} {
			answers, err := ask(d, filepath.Join(installed, d.String()), set.questions)
			if err != nil {
				return fmt.Errorf("%s: %w", d, err)
			}
			n := compare(d, set.questions, answers)
			fmt.Printf("%s: %d of %d %s differ\n", d, n, len(set.questions), set.name)
			differences += n
		}
	}
	if differences > 0 {
		return errors.New("a library does not answer as its dialect does")
	}
	return nil
}

func ask(d engine.Dialect, folder string, questions []question) (answers []string, err error) {
	words := commands[d]
	if words == nil {
		return nil, errors.New("no command asks this library")
	}
	var input bytes.Buffer
	for i, q := range questions {
		line := struct {
			Body  *[]byte `json:"body,omitempty"`
			Agent string  `json:"agent"`
			URL   string  `json:"url"`
		}{Agent: q.agent, URL: q.url}
		if i == 0 || q.body != questions[i-1].body {
			line.Body = new([]byte(q.body))
		}
		if err := json.NewEncoder(&input).Encode(line); err != nil {
			return nil, err
		}
	}
	command := exec.Command(filepath.Join(folder, words[0]), words[1:]...)
	command.Stdin, command.Stderr = &input, os.Stderr
	command.Env = append(os.Environ(), "NODE_PATH="+filepath.Join(folder, "node_modules"))
	output, err := command.Output()
	if answers = strings.Fields(string(output)); err == nil && len(answers) != len(questions) {
		err = fmt.Errorf("%d answers to %d questions", len(answers), len(questions))
	}
	return answers, err
}

// compare prints the first few differences.
func compare(d engine.Dialect, questions []question, answers []string) (differences int) {
	var file *engine.File
	for i, q := range questions {
		if i == 0 || q.body != questions[i-1].body {
			file = engine.Parse([]byte(q.body), d)
		}
		ours := "disallow"
		if file.Err() != nil {
			ours = "error"
		} else if file.For(q.agent).Allowed(q.url) {
			ours = "allow"
		}
		if ours == answers[i] {
			continue
		}
		if differences++; differences <= 8 {
			fmt.Printf("  the library says %s, the dialect %s: %q asks for %q in %.300q\n", answers[i], ours, q.agent, q.url, q.body)
		}
	}
	return differences
}
