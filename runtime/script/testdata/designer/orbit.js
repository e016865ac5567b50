// Circles a point, facing along its path.
self.timer += dt
const angle = self.timer * 2 + self.vx
thing.x = self.home.x + Math.cos(angle) * self.speed
thing.y = self.home.y + Math.sin(angle) * self.speed
thing.rotation = angle * 180 / Math.PI + 90
