// Filters and sorts the enemies, and moves toward the two leftmost in range.
const near = findAll('.enemy').filter(e => Math.abs(e.y - thing.y) < 300).sort((a, b) => a.x - b.x).slice(0, 2)
self.count = near.length
near.forEach(e => { thing.x += Math.sign(e.x - thing.x) })
