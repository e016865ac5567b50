package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"diorama/internal/bundle"
	"diorama/internal/headless"
	"diorama/internal/launch"
	"diorama/runtime/play"
)

func newPlay(windows Windows) *cobra.Command {
	var seed int64
	cmd := &cobra.Command{
		Use: "play SCENE", Short: "Play a game alone in a window",
		Example: "  diorama play example:arena",
		Args:    takes(1, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			opened, err := launch.Open(args[0])
			if err != nil {
				return err
			}
			return playInWindow(cmd, windows, opened, seed)
		},
	}
	cmd.Flags().Int64Var(&seed, "seed", 0, "the seed `N` of the random numbers; another each time if it is not given")
	return cmd
}

func playInWindow(cmd *cobra.Command, windows Windows, opened *launch.Scene, seed int64) error {
	printProblems(cmd.ErrOrStderr(), opened.Problems())
	if !cmd.Flags().Changed("seed") {
		seed = rand.Int64()
	}
	options := opened.Options()
	options.Seed = uint64(seed)
	options.OnLog = func(e play.Entry) { printLog(cmd.ErrOrStderr(), opened.Place(e.Diagnostic)) }
	return windows.Player(options)
}

func newExport() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use: "export SCENE -o FILE", Short: "Make one executable that plays a game",
		Long: "Writes one executable, for this kind of computer, that holds the player and every scene, image, font\n" +
			"and sound that the game names. It lists them. With --headless the executable takes the flags of run.",
		Example: "  diorama export example:arena -o arena\n  ./arena --headless --ticks 120 --eval vars",
		Args:    takes(1, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			opened, err := launch.Open(args[0])
			if err != nil {
				return err
			}
			files, problems, err := bundle.Export(opened, output)
			printProblems(cmd.ErrOrStderr(), problems)
			for _, file := range files {
				fmt.Fprintln(cmd.OutOrStdout(), file)
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the executable `FILE` to write")
	_ = cmd.MarkFlagRequired("output") // the flag exists
	return cmd
}

// newExportedGame is the whole command line of an exported game.
func newExportedGame(game *bundle.Game, windows Windows) *cobra.Command {
	var flags headless.Flags
	var unseen bool
	name := filepath.Base(os.Args[0])
	cmd := &cobra.Command{
		Use: name, Short: "A game made with Diorama", Args: takes(0, 0),
		Example: "  " + name + " --headless --ticks 120 --screenshot view.png",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if unseen {
				if err := flags.Check(); err != nil {
					return wrongCall{err}
				}
				failed, err := flags.Run(game.Open, cmd.OutOrStdout(), cmd.ErrOrStderr())
				return cmp.Or(err, failedIf(failed))
			}
			for _, flag := range []string{"ticks", "eval", "screenshot", "stats", "draw"} {
				if cmd.Flags().Changed(flag) {
					return wrongCallf("--%s goes with --headless", flag)
				}
			}
			opened, err := game.Open()
			if err != nil {
				return err
			}
			return playInWindow(cmd, windows, opened, flags.Seed)
		},
	}
	flags.AddTo(cmd.Flags())
	cmd.Flags().BoolVar(&unseen, "headless", false, "play without a window")
	return cmd
}
