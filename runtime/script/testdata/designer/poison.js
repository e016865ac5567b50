// Drains health through its action, and tells of each dose.
self.timer += dt
run('health', 'damage', {amount: 0.001 * dt})
if (self.timer >= 0.25 && check('health', 'isAlive')) {
  self.timer = 0
  emit('dosed', {size: 1})
}
