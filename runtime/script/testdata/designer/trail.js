// Remembers its last heights, and floats at their mean.
self.timer += dt
self.recent.push(Math.sin(self.timer) * 50)
if (self.recent.length > 8) self.recent.shift()
let sum = 0
for (const y of self.recent) sum += y
thing.y = self.home.y + sum / self.recent.length
