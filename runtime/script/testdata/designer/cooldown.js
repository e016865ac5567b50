// Fires when the gun is ready, and reloads when it is empty.
self.timer = Math.max(0, self.timer - dt)
if (self.timer > 0) return
if (self.count > 0) {
  self.count--
  self.timer = 0.1
  vars.score += 1
} else {
  self.count = 6
  self.timer = 0.5
}
