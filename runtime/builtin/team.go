package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/world"
)

var _ = register(world.Define[team](world.Definition{
	ID: "team", Category: combatCategory, Icon: "team",
	Description: "The side that the Thing is on. Allies do not hurt each other on contact.",
	Fields:      field.Specs{field.String("name", "player", "Things with the same team name are allies.")},
	Actions: []*world.Action{
		{Name: "join", Description: "Changes sides.", Body: world.Do(func(t *team, c *world.Call) { t.name = c.Str("name") }),
			Params: field.Specs{field.String("name", "player", "The team to join.")}},
	},
	Conditions: []*world.Action{
		{Name: "isAlly", Description: "Another Thing is on the same team.", Body: world.Test((*team).isAlly), Params: otherParam("The Thing to ask about.")},
		{Name: "isEnemy", Description: "Another Thing is on another team. One with no team is no enemy.", Body: world.Test((*team).isEnemy),
			Params: otherParam("The Thing to ask about.")},
		{Name: "enemiesRemain", Description: "Some living Thing is on another team. Shots do not count.", Body: world.Test((*team).enemiesRemain)},
	},
}))

type team struct{ name string }

func (t *team) isAlly(c *world.Call) bool {
	other := world.Active[team](c.Ref("other"))
	return other != nil && other.name == t.name
}

func (t *team) isEnemy(c *world.Call) bool {
	other := world.Active[team](c.Ref("other"))
	return other != nil && other.name != t.name
}

func (t *team) enemiesRemain(c *world.Call) bool {
	for other, i := range world.Each[team](c.World) {
		if c.Spend(1); other.name != t.name && isLiving(i.Thing()) && !isShot(i.Thing()) {
			return true
		}
	}
	return false
}

// isLiving reports whether a Thing is in the game and, if it has health, is not dead.
func isLiving(t *world.Thing) bool {
	h, _ := world.Find[health](t)
	return t.Alive() && (h == nil || h.hp > 0)
}

// sideOf returns a Thing's team or else that of the nearest Thing above it, as a sword fights for
// its bearer. It returns nil if there is none.
func sideOf(t *world.Thing) *team {
	for ; t != nil; t = t.Parent() {
		if side := world.Active[team](t); side != nil {
			return side
		}
	}
	return nil
}
