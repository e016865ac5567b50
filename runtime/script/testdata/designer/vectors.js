// Does its sums on small objects.
const add = (a, b) => ({x: a.x + b.x, y: a.y + b.y})
const scale = (a, k) => ({x: a.x * k, y: a.y * k})
const velocity = add({x: self.vx, y: self.vy}, scale({x: 0, y: 98}, dt))
const {x, y} = add({x: thing.x, y: thing.y}, scale(velocity, dt))
self.vy = y > 720 ? -Math.abs(velocity.y) : velocity.y
thing.x = x
thing.y = y
