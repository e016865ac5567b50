// Turns to face the nearest enemy.
let best = null, least = Infinity
for (const enemy of findAll('.enemy')) {
  const d = distance(thing, enemy)
  if (d < least) { best = enemy; least = d }
}
if (best) thing.rotation = Math.atan2(best.y - thing.y, best.x - thing.x) * 180 / Math.PI
