package cli

import (
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"diorama/internal/launch"
	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/runtime/render"
	"diorama/runtime/script"
	"diorama/runtime/value"
)

// runFlags are shared by run and by an exported game's --headless.
type runFlags struct {
	ticks       int
	seed        int64
	evals       []string
	screenshot  string
	stats, draw bool
}

func (f *runFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&f.ticks, "ticks", 60, "play `N` ticks; 0 only starts play")
	flags.Int64Var(&f.seed, "seed", 1, "the seed `N` of the random numbers")
	flags.StringArrayVar(&f.evals, "eval", nil, "run `JS` after the last tick and print its value as JSON; repeatable")
	flags.StringVar(&f.screenshot, "screenshot", "", "write the camera's view to `FILE.png`")
	flags.BoolVar(&f.stats, "stats", false, "end with a line of measured figures")
	flags.BoolVar(&f.draw, "draw", false, "draw a frame in every tick")
}

func newRun() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use: "run SCENE", Short: "Play a scene without a window",
		Long:    "Plays a scene without a window. It plays past errors, and exits with 1 if there were any.",
		Example: `  diorama run example:arena --ticks 120 --eval "find('#hero').get('health').hp"`,
		Args:    takes(1, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(cmd, func() (*launch.Scene, error) { return launch.Open(args[0]) })
		},
	}
	flags.addTo(cmd)
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, open func() (*launch.Scene, error)) error {
	if f.ticks < 0 {
		return wrongCallf("--ticks takes a number from 0 up, not %d", f.ticks)
	}
	stdout, stderr, began := cmd.OutOrStdout(), cmd.ErrOrStderr(), time.Now()
	opened, err := open()
	if err != nil {
		return err
	}
	failed := printProblems(stderr, opened.Problems())
	options := opened.Options()
	options.Seed = uint64(f.seed)
	options.OnLog = func(e play.Entry) { printLog(stderr, opened.Place(e.Diagnostic)) }
	game, err := play.New(options)
	if err != nil {
		return diag.From(err, diag.Place{File: opened.Path})
	}
	m := measures{load: time.Since(began)}
	f.play(game, &m)
	for _, source := range f.evals {
		result, err := game.Eval(source)
		if err != nil {
			failed = printProblems(stderr, []diag.Diagnostic{evalProblem(err)})
		}
		fmt.Fprintln(stdout, script.JSON(game.World(), result))
		game.Settle()
	}
	if f.screenshot != "" {
		if err := launch.Screenshot(game.World(), f.screenshot); err != nil {
			failed = printProblems(stderr, []diag.Diagnostic{diag.From(err, diag.Place{})})
		}
	}
	if f.stats {
		fmt.Fprintln(stdout, m.figures(game).JSON())
	}
	game.Stop()
	for _, e := range game.Log().Entries() {
		if e.Count > 1 && e.Severity != diag.Info {
			fmt.Fprintf(stderr, "%d times: %s\n", e.Count, e.Error())
		}
	}
	return failedIf(failed || game.Log().Errors() > 0)
}

// evalProblem places an error in the code that --eval gave.
func evalProblem(err error) diag.Diagnostic {
	problem := diag.From(err, diag.Place{})
	problem.Place = diag.Place{File: "--eval", Line: problem.ScriptLine, Column: problem.ScriptColumn}
	return problem
}

// measures holds what --stats reports.
type measures struct {
	load         time.Duration
	ticks, draws []time.Duration
	allocations  uint64
}

func (f *runFlags) play(game *play.Game, m *measures) {
	var renderer render.Renderer
	var frame *image.RGBA
	var before, after runtime.MemStats
	for range f.ticks {
		if f.stats {
			runtime.ReadMemStats(&before)
		}
		began := time.Now()
		game.Step()
		if took := time.Since(began); f.stats {
			runtime.ReadMemStats(&after)
			m.ticks, m.allocations = append(m.ticks, took), m.allocations+after.Mallocs-before.Mallocs
		}
		if f.draw {
			began = time.Now()
			if frame = renderer.Game(game.World(), frame); f.stats {
				m.draws = append(m.draws, time.Since(began))
			}
		}
	}
}

func (m *measures) figures(game *play.Game) value.Value {
	rounded := func(n float64) value.Value { return value.Num(math.Round(n*1e4) / 1e4) }
	milliseconds := func(d time.Duration) value.Value { return rounded(d.Seconds() * 1e3) }
	// ranked returns the time at a share of the way from the shortest to the longest.
	ranked := func(times []time.Duration, share float64) value.Value {
		if len(times) == 0 {
			return value.Num(0)
		}
		return milliseconds(slices.Sorted(slices.Values(times))[min(int(share*float64(len(times))), len(times)-1)])
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return value.Record(
		value.M("things", value.Int(game.World().Count())),
		value.M("loadMs", milliseconds(m.load)),
		value.M("tickMs", ranked(m.ticks, 0.5)),
		value.M("tickMaxMs", ranked(m.ticks, 1)),
		value.M("drawMs", ranked(m.draws, 0.5)),
		value.M("allocsPerTick", rounded(float64(m.allocations)/float64(max(len(m.ticks), 1)))),
		value.M("heapMB", rounded(float64(memory.HeapAlloc)/(1<<20))),
	)
}
