// Picks from a weighted table.
const table = [{item: 'coin', weight: 6}, {item: 'gem', weight: 3}, {item: 'key', weight: 1}]
let roll = Math.random() * table.reduce((sum, row) => sum + row.weight, 0)
for (const row of table) {
  roll -= row.weight
  if (roll < 0) { self.text = row.item; break }
}
