// Idles, charges and rests in turn.
self.timer += dt
switch (self.state) {
  case 'idle':
    if (self.timer > 0.2) { self.state = 'charge'; self.timer = 0 }
    break
  case 'charge':
    thing.x += self.speed * dt
    if (self.timer > 0.3) { self.state = 'rest'; self.timer = 0 }
    break
  default:
    thing.x -= self.speed * dt / 2
    if (self.timer > 0.3) { self.state = 'idle'; self.timer = 0 }
}
