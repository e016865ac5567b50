// Steers toward the hero, and slows down on arriving.
const hero = find('#hero')
if (!hero) return
const dx = hero.x - thing.x, dy = hero.y - thing.y
const far = Math.sqrt(dx * dx + dy * dy)
if (far > 1) {
  const speed = Math.min(self.speed, far * 2)
  self.vx = lerp(self.vx, dx / far * speed, 0.1)
  self.vy = lerp(self.vy, dy / far * speed, 0.1)
}
thing.x += self.vx * dt
thing.y += self.vy * dt
