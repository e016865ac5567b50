// Hangs on a spring, solved in small steps.
const h = dt / 8
let x = thing.x, v = self.vx
for (let i = 0; i < 8; i++) {
  v += (-(x - self.home.x) * 40 - v * 0.5) * h
  x += v * h
}
thing.x = x
self.vx = v
