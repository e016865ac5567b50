-- Plays a crowd of entities with the twin of designer/bounce.js, and prints the middle tick's nanoseconds for each.
local ENTITIES, TICKS, DT = 10000, 20, 1 / 60

local Bounce = {}
Bounce.__index = Bounce

function Bounce:update(entity, dt)
  local x, y = entity.x + self.vx * dt, entity.y + self.vy * dt
  entity.x, entity.y = x, y
  if x < 0 or x > 1280 then self.vx = -self.vx end
  if y < 0 or y > 720 then self.vy = -self.vy end
end

local crowd = {}
for i = 1, ENTITIES do
  crowd[i] = {x = (i - 1) * 37 % 1280, y = (i - 1) * 53 % 720, parts = {setmetatable({vx = 70, vy = -40}, Bounce)}}
end

local spans = {}
while #spans < TICKS do
  local start = os.clock()
  for i = 1, #crowd do
    local entity = crowd[i]
    for j = 1, #entity.parts do entity.parts[j]:update(entity, DT) end
  end
  table.insert(spans, os.clock() - start)
end
table.sort(spans)
print("tick " .. spans[TICKS / 2 + 1] * 1e9 / ENTITIES)
