// Walks from point to point of a list.
const goal = self.points[self.count % self.points.length]
const dx = goal.x - thing.x, dy = goal.y - thing.y
const far = Math.hypot(dx, dy), step = self.speed * dt
if (far <= step) {
  self.count++
} else {
  thing.x += dx / far * step
  thing.y += dy / far * step
}
