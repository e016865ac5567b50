// Is pushed away by every enemy that is near.
let px = 0, py = 0
for (const enemy of findAll('.enemy')) {
  const dx = thing.x - enemy.x, dy = thing.y - enemy.y
  const d2 = dx * dx + dy * dy
  if (d2 > 0 && d2 < 250000) { px += dx / d2; py += dy / d2 }
}
thing.x += px * self.speed
thing.y += py * self.speed
