// Keeps a clock and a score as text.
self.timer += dt
const minutes = Math.floor(self.timer / 60), seconds = Math.floor(self.timer % 60)
self.text = `${minutes}:${String(seconds).padStart(2, '0')} score ${vars.score}`
