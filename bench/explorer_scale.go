package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// timeExplorer starts report serve on the crawl of runScale, and prints how long its pages take.
func timeExplorer(db *database, binaries string, origins int) error {
	server := exec.Command(filepath.Join(binaries, "report"), "serve", "--addr", "127.0.0.1:0")
	server.Env, server.Stderr = append(os.Environ(), "DATABASE_URL=", "ROBOTSCENSUS_HOME="+db.home()), os.Stderr
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return err
	}
	defer func() {
		_ = server.Process.Signal(os.Interrupt) // it may have ended
		_ = server.Wait()
	}()
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return fmt.Errorf("report serve gave no URL: %w", err)
	}
	base := strings.TrimSuffix(line, "/\n")

	fmt.Println("The explorer. Until a crawl is counted, its page has only the stored stances:")
	for _, path := range []string{"/crawls/scale", "/crawls/scale?by=stratum"} {
		start := time.Now()
		first, counting, err := timePage(base + path)
		for counting && err == nil {
			_, counting, err = timePage(base + path)
		}
		if err != nil {
			return err
		}
		fmt.Printf("%8d ms to the first answer, %.1f s to the whole page: %s\n", first.Milliseconds(), time.Since(start).Seconds(), path)
	}

	fmt.Println("The first of five requests, and their median. The targets are 1,000 ms for a crawl, and 300 ms for a site or a first page:")
	const sites = "/crawls/scale/sites?"
	host := siteName(origins / 2)
	for _, page := range [][2]string{
		{"a crawl, once counted", "/crawls/scale"},
		{"a site", "/sites/" + host},
		{"sites that block GPTBot", sites + "agent=gptbot&stance=blocked"},
		{"the same by name", sites + "agent=gptbot&stance=blocked&via=named"},
		{"the same in one stratum", sites + "agent=gptbot&stance=blocked&where=stratum%3Dstratum-3"},
		{"sites with a finding", sites + "finding=site_blocked"},
		{"sites of a generator", sites + "generator=wordpress"},
		{"sites behind a key finding", sites + "figure=headlines&column=defect"},
		{"a search that finds one site", sites + "q=" + host},
		{"sites with a rare finding", sites + "finding=too_large"},
		{"all sites, by rank", sites + "sort=rank"},
		{"the length of a list, which follows its page", sites + "agent=gptbot&stance=blocked&format=count"},
	} {
		times := make([]time.Duration, 5)
		for i := range times {
			if times[i], _, err = timePage(base + page[1]); err != nil {
				return err
			}
		}
		fmt.Printf("%8d ms %8d ms  %s\n", times[0].Milliseconds(), slices.Sorted(slices.Values(times))[2].Milliseconds(), page[0])
	}
	return nil
}

func timePage(url string) (took time.Duration, counting bool, err error) {
	start := time.Now()
	response, err := http.Get(url)
	if err != nil {
		return 0, false, err
	}
	defer response.Body.Close()
	counting = response.StatusCode == http.StatusAccepted
	if _, err = io.Copy(io.Discard, response.Body); err == nil && !counting && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", url, response.Status)
	}
	return time.Since(start), counting, err
}
