// Glides back and forth with helper functions.
function pingPong(t) { return 1 - Math.abs(t % 2 - 1) }
const smooth = t => t * t * (3 - 2 * t)
const mix = (a, b, t) => a + (b - a) * t
self.timer += dt
const t = smooth(pingPong(self.timer))
thing.x = mix(self.home.x, self.home.x + 200, t)
thing.scaleX = thing.scaleY = mix(1, 1.5, t)
