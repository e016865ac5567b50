// Follows a little program that is written as text.
const moves = {left: -1, right: 1}
const steps = 'left 2,right 5,wait 1'.split(',')
const [word, amount] = steps[self.count++ % steps.length].split(' ')
if (word in moves) thing.x += moves[word] * Number(amount)
self.text = word.toUpperCase()
