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
	Errors   int         `xml:"errors,attr"` // the schema needs it; a test that cannot run counts as a failure
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns the results as the XML report that build servers read. It fits Jenkins' schema, junit-10.xsd.
func JUnit(results []Result) ([]byte, error) {
	seconds := func(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
	suite := junitSuite{Name: "play-tests", Tests: len(results)}
	var total time.Duration
	for _, r := range results {
		c := junitCase{Name: filepath.Base(r.Path), Class: filepath.ToSlash(filepath.Dir(r.Path)), Time: seconds(r.Took)}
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
