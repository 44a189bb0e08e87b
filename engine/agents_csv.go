package engine

import (
	_ "embed"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	agentColumns         = []string{"token", "operator", "purpose", "name", "ai", "retired", "successor", "fallback"}
	requiredAgentColumns = agentColumns[:3]
	purposes             = []string{"training", "search", "user-triggered", "other"}
)

func readAgentsCSV(text string) ([]Agent, error) {
	rows := spreadsheetRows(text)
	header, err := readAgentHeader(rows)
	if err != nil {
		return nil, err
	}
	var agents []Agent
	lineOf := map[string]int{}
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return agents, nil
		}
		if err != nil {
			return nil, err
		}
		line, _ := rows.FieldPos(0)
		if strings.TrimSpace(strings.Join(row, "")) == "" {
			continue // spreadsheets write such rows below a table
		}
		if len(row) != len(header) {
			return nil, fmt.Errorf("line %d: %d cells, but the header has %d", line, len(row), len(header))
		}
		cells := map[string]string{}
		for i, column := range header {
			cells[column] = strings.TrimSpace(row[i])
		}
		agent, err := agentOf(cells)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		if first, repeated := lineOf[agent.Token]; repeated {
			return nil, fmt.Errorf("line %d: the token %q is already on line %d", line, agent.Token, first)
		}
		lineOf[agent.Token] = line
		agents = append(agents, agent)
	}
}

// spreadsheetRows reads CSV with any line ends, parted as its header is: by
// commas, semicolons or tabs.
func spreadsheetRows(text string) *csv.Reader {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	rows := csv.NewReader(strings.NewReader(text))
	if first := strings.IndexAny(text, ",;\t"); first >= 0 {
		rows.Comma = rune(text[first])
	}
	rows.TrimLeadingSpace = rows.Comma != '\t'
	rows.FieldsPerRecord = -1
	return rows
}

func readAgentHeader(rows *csv.Reader) ([]string, error) {
	header, err := rows.Read()
	if errors.Is(err, io.EOF) {
		return nil, errors.New("no header row; begin with token,operator,purpose")
	}
	if err != nil {
		return nil, err
	}
	for i, cell := range header {
		header[i] = strings.ToLower(strings.TrimSpace(cell))
		if slices.Contains(agentColumns, header[i]) && slices.Contains(header[:i], header[i]) {
			return nil, fmt.Errorf("header: the column %q is there twice", header[i])
		}
	}
	for _, column := range requiredAgentColumns {
		if !slices.Contains(header, column) {
			return nil, fmt.Errorf("header: the column %q is missing from %.80q", column, strings.Join(header, ","))
		}
	}
	return header, nil
}

func agentOf(cells map[string]string) (Agent, error) {
	for _, column := range agentColumns {
		cell := cells[column]
		switch {
		case cell == "" && slices.Contains(requiredAgentColumns, column):
			return Agent{}, fmt.Errorf("the %s is empty", column)
		case !utf8.ValidString(cell) || strings.ContainsFunc(cell, unicode.IsControl):
			return Agent{}, fmt.Errorf("the %s %.60q is not plain UTF-8 text", column, cell)
		case (column == "token" || column == "successor" || column == "fallback") && strings.ContainsFunc(cell, outsideToken):
			return Agent{}, fmt.Errorf("the %s %.60q may hold only letters, digits, '.', '_' and '-'", column, cell)
		}
	}
	agent := Agent{
		Token:     strings.ToLower(cells["token"]),
		Name:      cells["name"],
		Operator:  cells["operator"],
		Purpose:   Purpose(strings.ToLower(cells["purpose"])),
		Successor: strings.ToLower(cells["successor"]),
		Fallback:  strings.ToLower(cells["fallback"]),
	}
	if agent.Fallback == agent.Token {
		return Agent{}, fmt.Errorf("the fallback %q is the crawler's own token", agent.Fallback)
	}
	if agent.Name == "" {
		agent.Name = cells["token"]
	}
	if !slices.Contains(purposes, string(agent.Purpose)) {
		return Agent{}, fmt.Errorf("the purpose %.60q is none of %s", cells["purpose"], strings.Join(purposes, ", "))
	}
	var err error
	if agent.AI, err = truthOf(cells, "ai", agent.Purpose == PurposeTraining || agent.Purpose == PurposeUserTriggered); err != nil {
		return Agent{}, err
	}
	agent.Retired, err = truthOf(cells, "retired", agent.Successor != "")
	return agent, err
}

func outsideToken(r rune) bool {
	return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
}

func truthOf(cells map[string]string, column string, otherwise bool) (bool, error) {
	switch strings.ToLower(cells[column]) {
	case "":
		return otherwise, nil
	case "true", "t", "yes", "1":
		return true, nil
	case "false", "f", "no", "0":
		return false, nil
	}
	return false, fmt.Errorf("%s is %.60q; write true or false", column, cells[column])
}
