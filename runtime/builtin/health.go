package builtin

import (
	"math"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[health](world.Definition{
	ID: "health", Category: combatCategory, Icon: "health",
	Description: "Hit points, or lives, that are lost to damage and can be healed. At none, the Thing is dead.",
	Fields: field.Specs{
		field.Number("hp", 30, "Hit points left. A value above the maximum raises it.").AtLeast(0).Titled("HP"),
		field.Number("maxHp", 30, "The most hit points that it can have.").AtLeast(0).Titled("Max HP"),
		field.Number("invulnerableFor", 0, "Seconds after a hit in which it takes no damage.").In("s").AtLeast(0).By(0.05),
		field.Boolean("destroyOnDeath", false, "Whether dying destroys the Thing."),
		field.Integer("shielded", 0, "Ticks of invulnerability left.").Hide(),
		field.Boolean("mourned", false, "Whether its death has been told.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "damage", Description: "Takes hit points away, unless it is dead or invulnerable.", Body: world.Do((*health).damage),
			Params: field.Specs{field.Number("amount", 1, "Hit points to take.").AtLeast(0)}},
		{Name: "reduceHit", Description: "While it is being hit: takes some damage off the hit, as armour or a shield does.", Body: world.Do((*health).reduceHit),
			Params: field.Specs{field.Number("amount", 1, "The most to take off.").AtLeast(0)}, Result: field.Number("result", 0, "How much it took off.")},
		{Name: "scaleHit", Description: "While it is being hit: multiplies the damage, as a resistance or a weakness does.", Body: world.Do((*health).scaleHit),
			Params: field.Specs{field.Number("factor", 0.5, "0.5 halves it, and 2 doubles it.").AtLeast(0).By(0.1)}},
		{Name: "cancelHit", Description: "While it is being hit: makes the hit do nothing.", Body: world.Do((*health).cancelHit)},
		{Name: "heal", Description: "Gives hit points back, unless it is dead.", Body: world.Do((*health).heal),
			Params: field.Specs{field.Number("amount", 1, "Hit points to give.").AtLeast(0)}},
		{Name: "kill", Description: "Takes all hit points, even while it is invulnerable.", Body: world.Do((*health).kill)},
		{Name: "revive", Description: "Fills its hit points, dead or not.", Body: world.Do((*health).revive)},
	},
	Conditions: []*world.Action{
		{Name: "isAlive", Description: "It has hit points left.", Body: world.Test((*health).isAlive)},
		{Name: "isDead", Description: "It has no hit points left.", Body: world.Test((*health).isDead)},
		{Name: "isBelow", Description: "Its hit points are under a share of the maximum.", Body: world.Test((*health).isBelow),
			Params: field.Specs{field.Number("percent", 50, "The share, out of 100.").In("%")}},
	},
	Events: []*world.Event{
		{Name: "beingHit", Description: "Damage is about to land, and can still be reduced, scaled or cancelled. The target is who deals it.",
			Payload: field.Specs{field.Number("amount", 0, "The damage as it was dealt.")}},
		{Name: "damaged", Description: "It lost hit points. The target is who dealt the damage.", Payload: healthChange("lost")},
		{Name: "healed", Description: "It gained hit points. The target is who healed it.", Payload: healthChange("gained")},
		{Name: "died", Description: "Its hit points ran out. The target is who dealt the blow."},
	},
	OnPlayStart: world.Do((*health).start),
	OnTick:      world.Do((*health).tick),
	Resting:     world.Is(func(h *health) bool { return h.shielded == 0 && h.mourned == (h.hp <= 0) }),
	OnWrite:     healthWritten,
	Progress:    []string{"hp"},
}))

func healthChange(how string) field.Specs {
	return field.Specs{
		field.Number("amount", 0, "Hit points "+how+"."),
		field.Number("hp", 0, "Hit points now.").Titled("HP"),
	}
}

type health struct {
	hp, maxHp       float64
	invulnerableFor float64
	destroyOnDeath  bool
	shielded        float64
	mourned         bool
}

func (h *health) start(c *world.Call) {
	if h.hp > h.maxHp {
		h.fit(c.Self.Sets("hp"))
	}
	h.mourned = h.hp <= 0
}

func healthWritten(i *world.Instance, name string) { world.Fields[health](i).fit(name == "hp") }

// fit keeps hp within maxHp, by raising the maximum or else by lowering hp.
func (h *health) fit(raise bool) {
	if raise {
		h.maxHp = max(h.maxHp, h.hp)
	}
	h.hp = min(h.hp, h.maxHp)
}

// tick also tells of a death that a script or a card caused by writing hp.
func (h *health) tick(c *world.Call) {
	h.shielded = max(h.shielded-1, 0)
	h.mourn(c)
}

func (h *health) damage(c *world.Call) {
	switch {
	case h.hp <= 0:
		c.Refuse(c.Self, "hp", "it was dead")
	case h.shielded > 0:
		c.Refuse(c.Self, "hp", "it was invulnerable")
	default:
		h.lose(c, h.meet(c, c.Num("amount")))
	}
}

// hit is damage that has not landed yet. It lasts only while its event is handled, so it is no state of play.
type hit struct {
	on     *health
	amount float64
	outer  *hit
}

// meet lets handlers change some damage, and returns what is left of it.
func (h *health) meet(c *world.Call, amount float64) float64 {
	if amount <= 0 || h.hp <= 0 || !c.Thing.Heard(beingHit) {
		return amount
	}
	latest := world.Local[*hit](c.World)
	coming := &hit{h, amount, *latest}
	*latest = coming
	defer func() { *latest = coming.outer }()
	c.Self.Emit("beingHit", otherParty(c), value.Num(amount))
	if coming.amount <= 0 {
		c.Refuse(c.Self, "hp", "a handler of Being hit stopped it")
	}
	return coming.amount
}

var beingHit = world.TopicOf("health.beingHit")

// incoming returns the hit that is about to land.
func (h *health) incoming(c *world.Call) *hit {
	for coming := *world.Local[*hit](c.World); coming != nil; coming = coming.outer {
		if coming.on == h {
			return coming
		}
	}
	warn(c, "no hit is about to land; a hit can be changed only on Health's event Being hit, before any wait")
	return &hit{}
}

func (h *health) reduceHit(c *world.Call) {
	coming := h.incoming(c)
	taken := min(c.Num("amount"), coming.amount)
	coming.amount, c.Result = coming.amount-taken, value.Num(taken)
}

func (h *health) scaleHit(c *world.Call) {
	coming := h.incoming(c)
	coming.amount = min(coming.amount*c.Num("factor"), math.MaxFloat64)
}

func (h *health) cancelHit(c *world.Call) { h.incoming(c).amount = 0 }

func (h *health) kill(c *world.Call) { h.lose(c, h.hp) }

func (h *health) lose(c *world.Call, amount float64) {
	if amount = min(amount, h.hp); amount <= 0 {
		return
	}
	h.hp -= amount
	h.mourned, h.shielded = false, float64(world.Ticks(h.invulnerableFor))
	c.Self.Emit("damaged", otherParty(c), value.Num(amount), value.Num(h.hp))
	h.mourn(c)
}

// mourn tells of a death once.
func (h *health) mourn(c *world.Call) {
	told := h.mourned
	if h.mourned = h.hp <= 0; !h.mourned || told {
		return
	}
	c.Self.Emit("died", otherParty(c))
	if h.destroyOnDeath && h.hp <= 0 {
		c.Thing.Destroy()
	}
}

func (h *health) heal(c *world.Call) {
	switch {
	case h.hp <= 0:
		c.Refuse(c.Self, "hp", "it was dead")
	case h.hp >= h.maxHp:
		c.Refuse(c.Self, "hp", "it was at its maximum")
	default:
		h.gain(c, c.Num("amount"))
	}
}

func (h *health) revive(c *world.Call) { h.gain(c, h.maxHp) }

func (h *health) gain(c *world.Call, amount float64) {
	if amount = min(amount, h.maxHp-h.hp); amount <= 0 {
		return
	}
	h.hp = min(h.hp+amount, h.maxHp)
	h.mourned = false
	c.Self.Emit("healed", otherParty(c), value.Num(amount), value.Num(h.hp))
}

func (h *health) isAlive(*world.Call) bool { return h.hp > 0 }

func (h *health) isDead(*world.Call) bool { return h.hp <= 0 }

func (h *health) isBelow(c *world.Call) bool { return h.hp*100 < h.maxHp*c.Num("percent") }
