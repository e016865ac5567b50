package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"runtime"

	"github.com/spf13/cobra"

	"diorama/internal/export"
	"diorama/internal/headless"
	"diorama/internal/launch"
	"diorama/internal/project"
)

func newPlay(windows Windows) *cobra.Command {
	var seed int64
	var web bool
	cmd := &cobra.Command{
		Use: "play SCENE", Short: "Play a game alone in a window, or in a browser",
		Example: "  diorama play example:arena\n  diorama play my-game --web",
		Args:    takes(1, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			opened, err := launch.Open(args[0])
			if err != nil {
				return err
			}
			if web {
				return playInBrowser(cmd, opened)
			}
			if !cmd.Flags().Changed("seed") {
				seed = rand.Int64()
			}
			headless.PrintProblems(cmd.ErrOrStderr(), opened.Problems())
			if opened.FS == nil {
				stop := project.KeepFresh(opened.Assets)
				defer stop()
			}
			return windows.Player.Show(opened, seed, cmd.ErrOrStderr())
		},
	}
	cmd.Flags().Int64Var(&seed, "seed", 0, "the seed `N` of the random numbers; another each time if it is not given")
	cmd.Flags().BoolVar(&web, "web", false, "serve the game's web export to this computer, and print its address")
	cmd.MarkFlagsMutuallyExclusive("seed", "web")
	return cmd
}

func playInBrowser(cmd *cobra.Command, opened *launch.Scene) error {
	var server export.Server
	defer server.Close()
	url, made, err := server.Show(opened, nil)
	if headless.PrintProblems(cmd.ErrOrStderr(), made.Problems); err != nil {
		return err
	}
	interrupted, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer stop()
	fmt.Fprintln(cmd.OutOrStdout(), url)
	fmt.Fprintln(cmd.ErrOrStderr(), "The game is at that address, for this computer only. Ctrl+C stops it.")
	go openBrowser(url)
	<-interrupted.Done()
	return nil
}

// openBrowser may fail in silence, since the address has been printed.
func openBrowser(url string) {
	switch {
	case runtime.GOOS == "windows":
		_ = exec.Command("rundll32", "url.dll,FileProtocolHandler", url).Run()
	case runtime.GOOS == "darwin":
		_ = exec.Command("open", url).Run()
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		_ = exec.Command("xdg-open", url).Run()
	}
}
