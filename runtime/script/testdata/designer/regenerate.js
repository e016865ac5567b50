// Heals while it is hurt, and shrinks with its health.
const health = get('health')
if (health.hp < health.maxHp) health.hp = Math.min(health.maxHp, health.hp + 2 * dt)
else health.hp = 5
thing.scaleX = 0.5 + health.hp / health.maxHp / 2
