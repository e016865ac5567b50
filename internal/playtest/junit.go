package playtest

import (
	"encoding/xml"
	"fmt"
	"path/filepath"
	"time"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns the results as the XML report that build servers read.
func JUnit(results []Result) ([]byte, error) {
	seconds := func(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
	suite := junitSuite{Name: "play-tests", Tests: len(results)}
	var total time.Duration
	for _, r := range results {
		file := filepath.ToSlash(r.Path)
		c := junitCase{Name: filepath.Base(r.Path), Class: filepath.ToSlash(filepath.Dir(r.Path)), File: file, Time: seconds(r.Took)}
		if r.Failure != nil {
			c.Failure = &junitFailure{r.Failure.Message, r.Failure.String()}
			suite.Failures++
		}
		total += r.Took
		suite.Cases = append(suite.Cases, c)
	}
	suite.Time = seconds(total)
	report, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: suite}, "", "  ")
	return append([]byte(xml.Header), append(report, '\n')...), err
}
