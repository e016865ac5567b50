package explore

import (
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/runtime/world"
)

// This file refuses a goal, a rule or a key that cannot be meant.

func (c *crew) roleOf(i int) string {
	if i < len(c.settings.Always) {
		return "rule"
	}
	return "goal"
}

// checkConditions tries the goal and the rules at the start of each scene.
func (c *crew) checkConditions() error {
	goal, all, _ := c.settings.conditions() // the workers have read them
	if goal != nil {
		all = append(all, goal)
	}
	for i, condition := range all {
		if err := c.atlas.check(condition); err != nil {
			return wrongCondition(c.roleOf(i), condition.Text, "cannot be used", err)
		}
		c.answered = append(c.answered, condition.answered)
	}
	return nil
}

// Check returns why a Condition cannot be meant for a game, if that shows without playing.
func Check(options play.Options, text string) error {
	condition, err := NewCondition(text)
	if err != nil {
		return err
	}
	a, err := survey(options.Detached(), true)
	if err != nil {
		return err
	}
	return a.check(condition)
}

// MayAnswer reports whether an expression that has only thrown so far could yet give an answer:
// it does at the start of some scene, or it names something that may be spawned.
func MayAnswer(options play.Options, text string) bool {
	condition, err := NewCondition(text)
	if err != nil {
		return false
	}
	a, err := survey(options.Detached(), true)
	return err == nil && a.check(condition) == nil && (condition.answered || a.maySpawn(text))
}

var variableUse = regexp.MustCompile(`\bvars\.([\pL_$][\pL\pN_$]*)`)

func (a *atlas) check(c *Condition) error {
	var scenes, events, variables []string
	for _, l := range a.levels {
		scenes, events = append(scenes, l.name), append(events, l.events...)
		variables = append(variables, l.options.Scene.AllVariables().Keys()...)
	}
	for _, match := range variableUse.FindAllStringSubmatch(quoted.ReplaceAllString(c.Text, ""), -1) {
		if !slices.Contains(variables, match[1]) { // it would read as undefined, and never come true
			return diag.Unknown("the game", "variable", match[1], variables)
		}
	}
	folded := func(list []string, name string) bool {
		return slices.ContainsFunc(list, func(other string) bool { return strings.EqualFold(other, name) })
	}
	switch {
	case c.scene != "" && !folded(scenes, c.scene) && a.open(c.scene, a.fileOf(c.scene)) == nil:
		return diag.Unknown("the game", "scene", c.scene, scenes)
	case c.topic != nil && !folded(events, c.topic.String()) && !a.mentions(c.topic.String()):
		return diag.Unknown("the game", "event", c.topic.String(), events)
	}
	for _, l := range a.levels {
		game, err := play.New(l.options)
		if err != nil {
			continue
		}
		always, err := c.TryOut(game)
		if always {
			return err
		}
		if c.answered = err == nil; c.answered {
			break
		}
	}
	return nil
}

func (a *atlas) mentions(word string) bool {
	return slices.ContainsFunc(a.levels, func(l *level) bool { return l.words[strings.ToLower(word)] })
}

// checkAnswers gives up on an expression that has thrown at every start of a scene and in all play since.
// One that names a blueprint or its parts gets the whole search, since that may be spawned late.
func (s *Search) checkAnswers() error {
	const fairChance = 20_000
	if s.ticks < fairChance && (s.ending == "" || s.ending == Interrupted) {
		return nil
	}
	for i, condition := range s.workers[0].conditions() {
		var thrown error
		for _, k := range s.workers {
			c := k.conditions()[i]
			if s.answered[i] = s.answered[i] || c.answered || c.watch == nil; c.err != nil {
				thrown = c.err
			}
		}
		if !s.answered[i] && thrown != nil && (s.ending != "" || !s.atlas.maySpawn(condition.Text)) {
			return wrongCondition(s.roleOf(i), condition.Text, "always throws", thrown)
		}
	}
	return nil
}

// maySpawn reports whether an expression looks for a name or a tag that some blueprint has.
func (a *atlas) maySpawn(expression string) bool {
	return slices.ContainsFunc(quoted.FindAllStringSubmatch(expression, -1), func(match []string) bool {
		name := strings.TrimLeft(match[1], "#.")
		return slices.ContainsFunc(a.levels, func(l *level) bool { return l.spawnable[name] })
	})
}

func (c *crew) checkKey(name string) error {
	var w *world.World
	for _, l := range slices.Backward(c.atlas.levels) {
		if game, err := play.New(l.options); err == nil {
			if w = game.World(); w.CheckKey(name) == nil {
				return nil
			}
		}
	}
	return w.CheckKey(name)
}
