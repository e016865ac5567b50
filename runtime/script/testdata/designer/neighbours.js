// Counts the walls round its cell of a grid.
const column = Math.floor(thing.x / 32) & 7, row = Math.floor(thing.y / 32) & 7
let walls = 0
for (let dy = -1; dy <= 1; dy++) {
  for (let dx = -1; dx <= 1; dx++) {
    if (dx === 0 && dy === 0) continue
    walls += vars.grid[((row + dy) & 7) * 8 + ((column + dx) & 7)]
  }
}
self.count = walls
