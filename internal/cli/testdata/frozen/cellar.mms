// Every key of a scene, as the first release writes it.

name = "Cellar"

settings {
  width = 320
  height = 200
  background = "#102030"
  inputs = {
    jump = [
      "Space",
      "W",
    ]
  }
  persist = ["keys"]
}

variables {
  keys = 0.0
  jumps = 0.0
  cured = 0.0
  hit = ""
  bag = {
    names = [
      "a",
      "==b",
    ]
    open = true
    price = null
  }
}

include "common.mms"

define poison {
  label = "Poison"
  category = "Combat"
  icon = "drop"
  version = 2
  description = "Drains health until it is cured."
  requires = ["health"]
  fields = {
    rate = {type = "number", default = 2.0, min = 0.0, max = 100.0, step = 0.5, label = "Drain", description = "Damage a second."}
    dealt = {type = "number", readOnly = true}
    doses = {type = "integer", default = 3, hidden = true, replicate = true}
    kind = {type = "enum", options = ["mild", "harsh"]}
    tint = {type = "color", default = "#00ff0080"}
    drift = {type = "vector"}
    from = {type = "ref"}
    spreadsTo = {type = "selector"}
    next = {type = "scene"}
    drops = {type = "blueprint"}
    antidote = {type = "key"}
    stages = {
      type = "list"
      of = {
        type = "record"
        fields = {
          note = {type = "text"}
          over = {type = "boolean"}
        }
      }
    }
  }
  events = {
    cured = {
      payload = {
        dealt = {type = "number"}
      }
    }
  }
  actions = {
    cure = {
      params = {
        bonus = {type = "integer", default = 1}
      }
      kind = "steps"
      steps = [
        {op = "let", name = "half", value = "=params.bonus / 2"},
        {op = "wait", seconds = 1.0},
        {op = "set", path = "self.rate", value = 0.0},
        {
          op = "repeat"
          times = 2.0
          do = [
            {op = "run", component = "health", action = "heal", params = {amount = "=half"}},
          ]
        },
        {
          op = "forEach"
          selector = ".enemy"
          do = [
            {op = "script", body = "vars.cured += 1"},
          ]
        },
        {
          op = "if"
          test = {component = "poison", condition = "active", not = true}
          then = [
            {op = "emit", event = "cured", payload = {dealt = "=self.dealt"}},
          ]
          else = [
            {op = "return"},
          ]
        },
      ]
    }
    worsen = {kind = "graph", graph = "double"}
  }
  conditions = {
    active = {kind = "script", body = "return self.rate > 0"}
  }
  handlers = {
    "health.died" = {kind = "script", body = "self.rate = 0"}
  }
  onTick = {
    kind = "script"
    body = [
      "self.dealt += self.rate * dt",
      "run('health', 'damage', {amount: self.rate * dt})",
    ]
  }
  migrate = {
    "1" = {kind = "script", body = "self.rate = self.dps; delete self.dps"}
  }
  graphs = {
    double = {
      nodes = [
        {id = "go", kind = "start"},
        {id = "more", kind = "set", path = "self.rate", value = "=self.rate * 2"},
      ]
      wires = [
        {from = "go", to = "more"},
      ]
    }
  }
}

blueprint rat T {
  guid = "0b6f1c52-7a3e-4c1d-9e20-5d8a4f6b7c01"
  tags = ["enemy"]
  Health {
    maxHp = 4.0
  }
  Team {}
  T {
    name = "tail"
    guid = "0b6f1c52-7a3e-4c1d-9e20-5d8a4f6b7c02"
  }
}

flow {
  nodes = [
    {id = "key", kind = "event", event = "input.keyPressed", match = {key = "jump"}, x = 40.0, y = 40.0},
    {id = "sum", kind = "value", value = "=vars.jumps + 1"},
    {id = "count", kind = "set", path = "vars.jumps"},
    {id = "click", kind = "event", event = "thing.clicked"},
    {id = "note", kind = "script", body = "vars.hit = source.name"},
  ]
  wires = [
    {from = "key", to = "count"},
    {from = "sum.value", to = "count.value"},
    {from = "click", to = "note"},
  ]
}

// The player.
T.position(80.0, 100.0, 2.0).rotation(0.0, 0.0, 1.570796326794897).scale(2.0, 1.5, 1.0) {
  name = "knight"
  tags = ["player"]
  color = "#ffeeddcc"
  visible = true
  Health {
    hp = 26.0
    maxHp = 30.0
  } // hurt already
  Shape {
    width = 20px
    height = 20.0
  }
  Poison {
    version = 2
    rate = 6.0
    from = "#big"
    stages = [
      {note = "one\ntwo", over = true},
    ]
  }
  Mover {
    enabled = false
    vx = "=1 + 2"
  }
  T.position(14.0, 0.0) {
    name = "torch"
    guid = "08c0284d-b0bd-4509-a540-e1493a4e8422"
  }
  Animation.looping().length(2.0) {
    name = "flicker"
    Keyframe.at(0.5) {
      Action.set_color(["@uuid:08c0284d-b0bd-4509-a540-e1493a4e8422"], [1.0, 0.0, 0.0, 1.0])
      Action.run("poison", "worsen", ["#knight"])
    }
  }
}

T.position(250.0, 100.0) {
  name = "big"
  blueprint = "rat"
  Health {
    maxHp = 9.0
  }
  removed = ["team"]
  override "@uuid:0b6f1c52-7a3e-4c1d-9e20-5d8a4f6b7c02" T {
    x = -8.0
  }
}

T {
  blueprint = "key"
}
