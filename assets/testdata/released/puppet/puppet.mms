// A robot whose arm reaches for a star. Play it, and drag the star about.
name = "Puppet"

settings { width = 960  height = 540  background = "#232846" }

T { name = "stage"
  T.position(480, 280, 0) { name = "glow"  Shape { kind = ellipse  width = 500  height = 500  fill = "#2b3157" } }
  T.position(480, 505, 0) { name = "floor"  Shape { width = 960  height = 70  fill = "#181b33" } }
  T.position(400, 474, 0) { name = "shadow"  Shape { kind = ellipse  width = 230  height = 22  fill = "#0e1022" } }
  T.position(480, 510, 0) { name = "caption"  color = "#aeb6e8"  Text { text = "Drag the star"  size = 22  font = "bold" } }
}

// Refs find their nearest match, so a copy of the robot reaches for its own star.
T.position(400, 330, 0) { name = "robot"
  T.position(0, 116, 0) { name = "treads"
    Shape { width = 170  height = 54  radius = 27  fill = "#3b4270"  outline = "#12142a"  outlineWidth = 4 }
    T.position(-56, 0, 0) { name = "wheel"  Shape { kind = ellipse  width = 30  height = 30  fill = "#98a3d4" } }
    T.position(0, 0, 0) { name = "wheel"  Shape { kind = ellipse  width = 30  height = 30  fill = "#98a3d4" } }
    T.position(56, 0, 0) { name = "wheel"  Shape { kind = ellipse  width = 30  height = 30  fill = "#98a3d4" } }
  }

  T { name = "body"
    Animation.looping().length(2.4) { name = "breathe"
      Keyframe.at(0) { Action.run("thing", "moveTo", [], {x = 0, y = 8}).over(1.2).ease(inOut) }
      Keyframe.at(1.2) { Action.run("thing", "moveTo", [], {x = 0, y = 0}).over(1.2).ease(inOut) }
    }
    T.position(0, -84, 0) { name = "neck"  Shape { width = 34  height = 30  fill = "#98a3d4"  outline = "#12142a"  outlineWidth = 4 } }
    T.position(0, 10, 0) { name = "chest"  Shape { width = 130  height = 170  radius = 34  fill = "#3fc1c9"  outline = "#12142a"  outlineWidth = 4 } }
    T.position(-14, 44, 0) { name = "panel"  Shape { width = 64  height = 36  radius = 12  fill = "#1d6f80" } }
    let lamp = T.position(-28, 44, 0) { name = "lamp"  color = "#ffd84a"  Shape { kind = ellipse  width = 18  height = 18 } }
    Animation.looping().length(1.5) { name = "signal"
      Keyframe.at(0) { Action.set_color([lamp, "#bulb"], "#ffd84a") }
      Keyframe.at(0.5) { Action.set_color([lamp, "#bulb"], "#ff6b8a") }
      Keyframe.at(1) { Action.set_color([lamp, "#bulb"], "#7cf29a") }
    }

    T.position(0, -134, 0) { name = "head"
      Animation.looping().length(4) { name = "nod"
        Keyframe.at(0) { Action.run("thing", "rotateTo", [], {angle = 5}).over(2).ease(inOut) }
        Keyframe.at(2) { Action.run("thing", "rotateTo", [], {angle = -5}).over(2).ease(inOut) }
      }
      T.position(0, -58, 0) { name = "aerial"  Shape { width = 6  height = 34  fill = "#98a3d4" } }
      T.position(0, -78, 0) { name = "bulb"  color = "#ffd84a"  Shape { kind = ellipse  width = 22  height = 22  outline = "#12142a"  outlineWidth = 3 } }
      T { name = "skull"  Shape { width = 140  height = 92  radius = 30  fill = "#e8ecff"  outline = "#12142a"  outlineWidth = 4 } }
      T { name = "visor"  Shape { width = 112  height = 58  radius = 22  fill = "#1b1f3d" } }
      T { name = "eyes"
        Animation.looping().length(3) { name = "blink"
          Keyframe.at(2.7) { Action.run("thing", "scaleTo", [], {x = 1, y = 0.1}).over(0.1) }
          Keyframe.at(2.85) { Action.run("thing", "scaleTo", [], {x = 1, y = 1}).over(0.1) }
        }
        // An eye is a chain of one joint, so it points its pupil at the star.
        T.position(-25, 0, 0) { name = "eye"  Shape { kind = ellipse  width = 36  height = 36 }  IKChain.target("#star").end_effector("#pupil")
          T.position(7, 0, 0) { name = "pupil"  Shape { kind = ellipse  width = 17  height = 17  fill = "#1b1f3d" } }
        }
        T.position(25, 0, 0) { name = "eye"  Shape { kind = ellipse  width = 36  height = 36 }  IKChain.target("#star").end_effector("#pupil")
          T.position(7, 0, 0) { name = "pupil"  Shape { kind = ellipse  width = 17  height = 17  fill = "#1b1f3d" } }
        }
      }
    }

    T.position(26, -26, 0) { name = "shoulder"  IKChain.target("#star").end_effector("#hand").flip(true)
      T.position(60, 0, 0) { name = "upperArm"  Shape { width = 120  height = 32  radius = 12  fill = "#ff9f43"  outline = "#12142a"  outlineWidth = 4 } }
      T { name = "hub"  Shape { kind = ellipse  width = 50  height = 50  fill = "#e8ecff"  outline = "#12142a"  outlineWidth = 4 } }
      T.position(120, 0, 0) { name = "elbow"
        T.position(50, 0, 0) { name = "forearm"  Shape { width = 100  height = 26  radius = 10  fill = "#ff9f43"  outline = "#12142a"  outlineWidth = 4 } }
        T { name = "hub"  Shape { kind = ellipse  width = 40  height = 40  fill = "#e8ecff"  outline = "#12142a"  outlineWidth = 4 } }
        T.position(100, 0, 0) { name = "wrist"
          T.position(34, -22, 0) { name = "finger"  rotation = -28  Shape { width = 68  height = 16  radius = 8  fill = "#98a3d4"  outline = "#12142a"  outlineWidth = 4 } }
          T.position(34, 22, 0) { name = "finger"  rotation = 28  Shape { width = 68  height = 16  radius = 8  fill = "#98a3d4"  outline = "#12142a"  outlineWidth = 4 } }
          T { name = "hub"  Shape { kind = ellipse  width = 34  height = 34  fill = "#e8ecff"  outline = "#12142a"  outlineWidth = 4 } }
          T.position(58, 0, 0) { name = "hand" }
        }
      }
    }
  }

  T.position(240, -120, 1) { name = "star"
    Shape { kind = star  width = 68  height = 68  fill = "#ffd84a"  outline = "#12142a"  outlineWidth = 3 }
    Draggable
    Mover.spin(30)
    Particles { rate = 14  life = 0.9  speed = 60  size = 6  color = "#fff2a8"  endColor = "#ffd84a00" }
  }
}
