package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"diorama/internal/headless"
	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/internal/safefile"
	"diorama/internal/sweep"
	"diorama/internal/words"
)

type sweepFlags struct {
	plan                  sweep.Plan
	measures, axes        []string
	player, solve, output string
	seed                  int64

	solved int // the measure that --solve names
	target float64
}

func newSweep() *cobra.Command {
	var f sweepFlags
	cmd := &cobra.Command{
		Use: "sweep SCENE", Short: "Play a game many times over a range of values",
		Long: "Plays a game many times at each value, and prints CSV: the mean of each measure over the finished runs,\n" +
			"and its 95% interval. Several --vary make a grid, and each point plays the same seeds.",
		Example: `  diorama sweep example:arena --until "find('#lost').visible" --measure seconds=runtime.time --vary "#hero/health.hp=10..30:10" --runs 10 --player random`,
		Args:    takes(1, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.read(); err != nil {
				return wrongCall{err}
			}
			return f.run(cmd, args[0])
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.plan.Until, "until", "", "end a run when `EXPR` is true; also \"scene FILE\" or \"event NAME\"")
	flags.StringArrayVar(&f.measures, "measure", nil, "ask `NAME=EXPR` at the end of each run; repeatable")
	flags.StringArrayVar(&f.axes, "vary", nil, "try `PATH=VALUES`, as in vars.gold=10,20,30 or #goblin/health.hp=10..50:10; repeatable")
	flags.IntVar(&f.plan.Runs, "runs", sweep.DefaultRuns, "play `N` runs at each point")
	flags.IntVar(&f.plan.Ticks, "ticks", sweep.DefaultTicks, "count a run as unfinished after `N` ticks")
	flags.Int64Var(&f.seed, "seed", 1, "the seed `N` of the first run")
	flags.StringVar(&f.player, "player", "none", "`WHO` plays: none, random, or a .playtest file")
	flags.StringVar(&f.solve, "solve", "", "print only the value at which the mean is nearest `NAME=VALUE`")
	flags.StringVarP(&f.output, "output", "o", "", "write to `FILE.csv`")
	_ = cmd.MarkFlagRequired("until") // these fail only for a flag that is not there
	_ = cmd.MarkFlagRequired("measure")
	return cmd
}

func (f *sweepFlags) read() error {
	switch {
	case f.plan.Runs < 1:
		return fmt.Errorf("--runs takes a number from 1 up, not %d", f.plan.Runs)
	case f.plan.Ticks < 1:
		return fmt.Errorf("--ticks takes a number from 1 up, not %d", f.plan.Ticks)
	case f.seed < 0:
		return fmt.Errorf("--seed takes a number from 0 up, not %d", f.seed)
	}
	for _, text := range f.measures {
		name, expression, _ := strings.Cut(text, "=")
		if strings.TrimSpace(name) == "" || strings.TrimSpace(expression) == "" || strings.HasPrefix(expression, "=") || strings.ContainsAny(name[len(name)-1:], "<>!") {
			return fmt.Errorf("--measure takes NAME=EXPR, as in won=vars.won, not %q", text)
		}
		f.plan.Measures = append(f.plan.Measures, sweep.Measure{Name: strings.TrimSpace(name), Expression: expression})
	}
	for _, text := range f.axes {
		axis, err := sweep.ParseAxis(text)
		if err != nil {
			return fmt.Errorf("--vary %s: %w", text, err)
		}
		f.plan.Axes = append(f.plan.Axes, axis)
	}
	if f.solve == "" {
		return nil
	}
	name, wanted, _ := strings.Cut(f.solve, "=")
	number, isPercent := strings.CutSuffix(strings.TrimSpace(wanted), "%")
	target, err := strconv.ParseFloat(number, 64)
	if f.target = target; isPercent {
		f.target /= 100
	}
	f.solved = slices.IndexFunc(f.plan.Measures, func(m sweep.Measure) bool { return strings.EqualFold(m.Name, strings.TrimSpace(name)) })
	if err != nil || target-target != 0 || f.solved < 0 {
		return fmt.Errorf("--solve takes a measure's name and a number, as in %s=0.6, not %q", f.plan.Measures[0].Name, f.solve)
	}
	return nil
}

func (f *sweepFlags) prepare(cmd *cobra.Command, name string) (*launch.Scene, *sweep.Sweep, error) {
	opened, err := openWithoutErrors(cmd, name)
	if err != nil {
		return nil, nil, err
	}
	if f.plan.Random = strings.EqualFold(f.player, "random"); !f.plan.Random && !strings.EqualFold(f.player, "none") {
		if _, err := os.Stat(f.player); err != nil {
			return nil, nil, wrongCallf("--player takes none, random or a play-test, and there is no file %q", f.player)
		}
		if f.plan.Script, err = playtest.Read(f.player); err != nil {
			return nil, nil, err
		}
	}
	if err := guardReport(f.output, []string{f.player}); err != nil {
		return nil, nil, err
	}
	options := opened.Options()
	options.Seed = uint64(f.seed)
	s, err := sweep.New(options, f.plan)
	return opened, s, err
}

func (f *sweepFlags) run(cmd *cobra.Command, name string) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer stop()
	opened, s, err := f.prepare(cmd, name)
	if err != nil {
		return err
	}
	stderr := cmd.ErrOrStderr()
	stopShowing := newMeter(stderr).keepShowing(func() string { return words.Thousands(s.Progress()) + " runs played" })
	var points []sweep.Point
	if f.solve == "" {
		points, err = s.All(ctx, nil)
	} else if p, failed := s.Solve(ctx, f.solved, f.target, nil, nil); failed != nil {
		err = failed
	} else {
		points = append(points, p)
	}
	stopShowing()
	for _, d := range s.Errors {
		headless.PrintLog(stderr, opened.Place(d))
	}
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("stopped after %d points", len(points))
	}
	if len(points) == 0 {
		return err
	}
	var table bytes.Buffer
	_ = s.WriteCSV(&table, points) // a Buffer takes all
	if f.output == "" {
		fmt.Fprint(cmd.OutOrStdout(), table.String())
	} else if err := safefile.Write(f.output, table.Bytes()); err != nil {
		fmt.Fprint(cmd.OutOrStdout(), table.String()) // so that the work is not lost
		return err
	}
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(points, func(p sweep.Point) bool { return p.Unfinished < len(p.Runs) }) {
		fmt.Fprintf(stderr, "warning: no run finished in %s ticks; try more --ticks or a --player\n", words.Thousands(f.plan.Ticks))
	}
	return failedIf(len(s.Errors) > 0)
}
