// Moves in a straight line, and turns back at the edges.
thing.x += self.vx * dt
thing.y += self.vy * dt
if (thing.x < 0 || thing.x > 1280) self.vx = -self.vx
if (thing.y < 0 || thing.y > 720) self.vy = -self.vy
