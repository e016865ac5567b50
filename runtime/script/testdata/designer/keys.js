// Runs and jumps with the keys.
const way = (input.down('Right') ? 1 : 0) - (input.down('Left') ? 1 : 0)
self.vx = clamp(self.vx * 0.9 + way * 20, -self.speed, self.speed)
self.vy += 900 * dt
if (thing.y >= 700) {
  thing.y = 700
  self.vy = input.pressed('Space') ? -400 : 0
}
thing.x += self.vx * dt
thing.y += self.vy * dt
