package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"diorama/internal/headless"
	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/internal/safefile"
)

func newTest() *cobra.Command {
	var junit string
	var hashes bool
	cmd := &cobra.Command{
		Use: "test PATH...", Short: "Run play-tests",
		Long:    "Runs play-tests: the files named, and every .playtest file below the folders named.\nA project file stands for its folder.",
		Example: "  diorama test . --junit report.xml",
		Args:    takes(1, many),
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, err := findTests(args)
			if err != nil {
				return err
			}
			if err := guardReport(junit, paths); err != nil {
				return err
			}
			run := func(path string, setup playtest.Setup) playtest.Result {
				return playtest.Run(cmd.Context(), path, setup)
			}
			results, failed := headless.Test(paths, run, hashes, cmd.OutOrStdout(), cmd.ErrOrStderr())
			if junit != "" {
				report, err := playtest.JUnit(results)
				if err == nil {
					err = safefile.Write(junit, report)
				}
				if err != nil {
					return err
				}
			}
			return failedIf(failed)
		},
	}
	cmd.Flags().StringVar(&junit, "junit", "", "write a JUnit report to `FILE`")
	cmd.Flags().BoolVar(&hashes, "hashes", false, "print the hash of the state in which each test ends")
	return cmd
}

// guardReport also knows the tests that are being run, which may have any name.
func guardReport(report string, tests []string) error {
	if report == "" {
		return nil
	}
	for _, test := range tests {
		if sameFile(test, report) {
			return fmt.Errorf("cannot write %s: it is a play-test; choose another name", report)
		}
	}
	return launch.GuardOutput(report)
}

func sameFile(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

func findTests(args []string) (paths []string, err error) {
	for _, arg := range args {
		if folder, whole, err := launch.Folder(arg); err != nil {
			return nil, err
		} else if whole {
			arg = folder
		}
		found, err := playtest.Find(arg)
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("there is no %s file in %s", playtest.Extension, strings.Join(args, " or "))
	}
	return paths, nil
}
