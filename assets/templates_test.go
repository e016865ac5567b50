package assets_test

import (
	"strings"
	"testing"

	"diorama/assets"
	"diorama/internal/explore"
	"diorama/internal/launch"
	"diorama/internal/playtest"
)

// byGamepad goes from the title into the level, talks, changes an option and a key, saves, and comes back by Continue.
const byGamepad = `scene example:any
eval run('game', 'newGame')
within 5 find('#title')
wait 2
press PadA
within 60 find('#hero')
wait 40
hold PadRight
within 200 find('#hero').x > 190
release PadRight
wait 10
press PadA
within 2 find('#guide').get('dialogue').speaker == 'Guide'
wait 60
press PadA
wait 1
press PadDown
wait 1
press PadA
wait 60
press PadA
wait 1
expect vars.coins == 1 && !find('#guide').check('dialogue', 'isRunning')
press PadStart
wait 1
press PadDown
wait 1
press PadDown
wait 1
press PadA
wait 1
press PadLeft
wait 1
press PadUp
wait 1
press PadUp
wait 1
press PadA
wait 1
press PadY
wait 1
press PadB
wait 1
expect run('game', 'getVolume', {channel: 'music'}) == 0.9 && check('game', 'isPaused') && !find('#options').visible
hold PadY
wait 1
expect input.down('jump')
release PadY
press PadUp
wait 1
press PadA
wait 1
press PadA
wait 1
press PadB
wait 1
press PadUp
wait 1
press PadUp
wait 1
press PadA
within 5 find('#title') && vars.coins == 0
wait 2
press PadDown
wait 1
press PadA
within 5 vars.coins == 1 && !check('game', 'isPaused') && !find('#menu').visible && !find('#slots').visible
`

func TestATemplateHasNoProblemsAndIsPlayedWithAGamepad(t *testing.T) {
	for _, template := range assets.Templates() {
		for _, name := range []string{"title.scene.json", template.Scene} {
			opened, err := launch.OpenFS(template.Files(), name)
			if err != nil {
				t.Fatal(err)
			}
			for _, problem := range opened.Problems() {
				t.Error(problem.String())
			}
		}
		opened, _ := launch.OpenFS(template.Files(), template.Scene)
		test, err := playtest.Parse(template.Name, byGamepad)
		if err != nil {
			t.Fatal(err)
		}
		if result := test.RunOn(t.Context(), opened, playtest.Setup{}); result.Failure != nil {
			t.Error(result.Failure.String())
		}
	}
}

func TestExploreFindsNoFaultInATemplate(t *testing.T) {
	for _, template := range assets.Templates() {
		opened, err := launch.OpenFS(template.Files(), template.Scene)
		if err != nil {
			t.Fatal(err)
		}
		search, err := explore.New(opened.Options(), explore.Settings{Ticks: 40_000})
		if err != nil {
			t.Fatal(err)
		}
		report, err := search.Run(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range report.Findings {
			t.Errorf("%s: %s", template.Name, finding.Message)
		}
		for _, target := range report.Unreached {
			if strings.HasSuffix(target.Path, "/buttons") {
				t.Errorf("%s: the panel %s is taken for a button", template.Name, target.Path)
			}
		}
	}
}
