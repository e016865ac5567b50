package cli

import (
	"cmp"
	"fmt"
	"image/png"
	"io"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"diorama/internal/explore"
	"diorama/internal/headless"
	"diorama/internal/launch"
	"diorama/internal/safefile"
	"diorama/internal/words"
	"diorama/runtime/value"
)

type exploration struct {
	explore.Settings
	seed   int64
	folder string
	asJSON bool
}

func newExplore() *cobra.Command {
	var x exploration
	cmd := &cobra.Command{
		Use: "explore SCENE", Short: "Play a game to find what is broken, and how it is won",
		Long: "Plays a game by itself, and writes a play-test for each finding: the goal reached, an error, a broken rule,\n" +
			"a fall out of the level, a place with no way on. It exits with 1 at any but the goal, or if that is not reached.",
		Example: `  diorama explore example:arena --goal "vars.score == 8" --always "vars.score <= 8"`,
		Args:    takes(1, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case x.Ticks < 1:
				return wrongCallf("--ticks takes a number from 1 up, not %d", x.Ticks)
			case x.seed < 0:
				return wrongCallf("--seed takes a number from 0 up, not %d", x.seed)
			case cmd.Flags().Changed("goal") && strings.TrimSpace(x.Goal) == "":
				return wrongCallf("--goal needs an expression, such as \"vars.won\"")
			case cmd.Flags().Changed("keys") && len(x.Keys) == 0:
				return wrongCallf("--keys needs keys or named inputs, such as Left,Right,jump")
			}
			for i, key := range x.Keys {
				x.Keys[i] = strings.TrimSpace(key)
			}
			return x.run(cmd, args[0])
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&x.Goal, "goal", "", "look for input that makes `EXPR` true; also \"scene FILE\" or \"event NAME\"")
	flags.StringArrayVar(&x.Always, "always", nil, "look for input that makes `EXPR` false; repeatable")
	flags.IntVar(&x.Ticks, "ticks", explore.DefaultTicks, "search for at most `N` ticks")
	flags.Int64Var(&x.seed, "seed", 1, "the seed `N` of the game and of the search")
	flags.StringSliceVar(&x.Keys, "keys", nil, "use only the keys or named inputs `A,B`; MouseLeft allows the pointer")
	flags.StringVarP(&x.folder, "output", "o", "findings", "write the play-tests and the maps to `DIR`")
	flags.BoolVar(&x.asJSON, "json", false, "print the result as JSON")
	return cmd
}

// openWithoutErrors opens a scene to be played many times, and prints its problems.
func openWithoutErrors(cmd *cobra.Command, name string) (*launch.Scene, error) {
	opened, err := launch.Open(name)
	if err != nil {
		return nil, err
	}
	return opened, failedIf(headless.PrintProblems(cmd.ErrOrStderr(), opened.Problems()))
}

func (x *exploration) run(cmd *cobra.Command, name string) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer stop()
	go func() { <-ctx.Done(); stop() }() // a second Ctrl+C ends the program
	opened, err := openWithoutErrors(cmd, name)
	if err != nil {
		return err
	}
	if info, err := os.Stat(x.folder); err == nil && !info.IsDir() {
		return fmt.Errorf("cannot write into %s: it is no folder; choose another with -o", x.folder)
	}
	options := opened.Options()
	options.Seed = uint64(x.seed)
	search, err := explore.New(options, x.Settings)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(x.folder, 0o755); err != nil {
		return err
	}
	meter := newMeter(cmd.ErrOrStderr())
	report, err := search.Run(ctx, func() { meter.show(func() string { return x.standing(search.Report()) }) })
	if meter.clear(); err != nil {
		return err
	}
	isExample := strings.HasPrefix(name, launch.ExamplePrefix)
	if !isExample {
		name = opened.Path
	}
	tests, err := explore.Save(report.Findings, x.folder, name, isExample)
	if err != nil {
		return err
	}
	maps, err := x.drawMaps(report)
	if err != nil {
		return err
	}
	if out := cmd.OutOrStdout(); x.asJSON {
		fmt.Fprintln(out, reportAsData(report, tests).JSON())
		fmt.Fprintln(cmd.ErrOrStderr(), x.verdict(report))
	} else {
		printReport(out, report, tests, maps)
		fmt.Fprintln(out, x.verdict(report))
	}
	faulty := slices.ContainsFunc(report.Findings, func(f explore.Finding) bool { return f.Kind != explore.Goal })
	return failedIf(faulty || x.Goal != "" && !report.Won)
}

func (x *exploration) standing(r explore.Report) string {
	places := 0
	for _, m := range r.Maps {
		places += len(m.Spots)
	}
	text := fmt.Sprintf("%s ticks: %s places, %d of %d Things reached", words.Thousands(r.Ticks), words.Thousands(places), r.Targets-len(r.Unreached), r.Targets)
	if r.Won {
		text += ", and the goal"
	}
	return text
}

func (x *exploration) verdict(r explore.Report) string {
	ticks := words.Thousands(r.Ticks)
	if x.Goal != "" && !r.Won {
		return fmt.Sprintf("The goal was not reached in %s ticks. The search ended because %s.", ticks, r.Ending)
	}
	faults := len(r.Findings)
	if r.Won {
		faults--
	}
	found := cmp.Or(map[int]string{0: "No fault", 1: "1 fault"}[faults], fmt.Sprint(faults, " faults"))
	return fmt.Sprintf("%s found in %s ticks. The search ended because %s.", found, ticks, r.Ending)
}

func (x *exploration) drawMaps(r explore.Report) (paths []string, err error) {
	for _, m := range r.Maps {
		if len(m.Spots) == 0 && len(r.Maps) > 1 {
			continue
		}
		stem := strings.ReplaceAll(path.Join(path.Dir(m.Scene), explore.Stem(m.Scene)), "/", "-")
		file := filepath.Join(x.folder, strings.TrimLeft(stem, ".-")+"-map.png")
		picture, err := r.Picture(m)
		if err == nil {
			err = launch.GuardOutput(file)
		}
		if err == nil {
			encoder := png.Encoder{CompressionLevel: png.BestSpeed}
			err = safefile.Stream(file, 0o644, func(out io.Writer) error { return encoder.Encode(out, picture) })
		}
		if err != nil {
			return nil, err
		}
		paths = append(paths, file)
	}
	return paths, nil
}

// missed returns the paths of what was not reached; those of other scenes than the first start with their scene.
func missed(r explore.Report) (paths []string) {
	for _, x := range r.Unreached {
		if paths = append(paths, x.Path); x.Scene != r.Maps[0].Scene {
			paths[len(paths)-1] = x.Scene + ": " + x.Path
		}
	}
	return paths
}

func unrun(r explore.Report) (places []string) {
	for _, site := range r.Unrun {
		places = append(places, site.Place.File+": "+site.Place.Subject())
	}
	return places
}

func reportAsData(r explore.Report, tests []string) value.Value {
	var findings []value.Value
	for i, f := range r.Findings {
		findings = append(findings, value.Record(value.M("kind", value.Str(string(f.Kind))), value.M("message", value.Str(f.Message)),
			value.M("test", value.Str(tests[i])), value.M("ticks", value.Int(f.Route.Ticks))))
	}
	return value.Record(value.M("ticks", value.Int(r.Ticks)), value.M("findings", value.List(findings...)),
		value.M("unreached", value.Strings(missed(r))), value.M("unrun", value.Strings(unrun(r))))
}

func printReport(out io.Writer, r explore.Report, tests, maps []string) {
	for i, f := range r.Findings {
		fmt.Fprintf(out, "%-7s %s\n        %s\n", f.Kind, f.Message, tests[i])
	}
	list := func(heading string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(out, "%s:\n  %s\n", heading, strings.Join(lines, "\n  "))
		}
	}
	things := missed(r)
	for i, x := range r.Unreached {
		things[i] += fmt.Sprintf(", a %s at (%.0f, %.0f)", x.Kind, x.Box.Center().X, x.Box.Center().Y)
	}
	list("Never reached", things)
	list("Never ran", unrun(r))
	list("Maps", maps)
}
