package main

func arena(f *folder) {
	f.picture("floor", 960, 540, dungeonFloor)
	f.picture("wall-long", 960, 48, func(p *pen) { masonry(p, 0) })
	f.picture("wall-side", 24, 540, func(p *pen) { masonry(p, 0) })
	f.picture("wall", 192, 48, func(p *pen) { masonry(p, 5) })
	f.picture("pillar", 48, 96, func(p *pen) { masonry(p, 5) })
	f.sheet("hero", 48, 52, 4, squire)
	f.sheet("ghost", 48, 56, 4, ghost)
	f.sheet("gem", 40, 44, 4, gem)
	f.sheet("torch", 96, 96, 4, torch)
	f.sound("gem", tune(.05, 0, 84, 91, 96)...)
	f.sound("hurt", chirp(.22, 58, 42, .35), hiss(.12, 100, 80, .3))
	f.sound("win", tune(.11, 1, 67, 72, 76, 79, 84)...)
	f.sound("lose", tune(.2, 1, 64, 63, 62, 57)...)
}

func dungeonFloor(p *pen) {
	p.fill(p.all(), rgb(0x20203a))
	for row := range 12 {
		for column := range 16 {
			x, y := float64(column*64-row%2*32), float64(row*48)
			slab := rgb(0x34375a).toward(rgb(0x3e3f68), p.between(0, 1))
			p.fill(box(x+1.5, y+1.5, 61, 45, 6), slab.lighter(.05))
			p.fill(box(x+1.5, y+3.5, 61, 43, 6), slab)
			switch cx, cy := x+p.between(16, 44), y+p.between(14, 30); p.random.IntN(11) {
			case 0:
				p.fill(line(1.4, cx-9, cy-7, cx, cy, cx-2, cy+6, cx+8, cy+11), slab.darker(.4))
			case 1:
				p.fill(oval(x+4, y+46, 12, 4).plus(disc(x+2, y+40, 4), disc(x+19, y+46, 2)), rgb(0x3d6b62).at(.7))
			case 2:
				p.fill(disc(cx, cy, 2).plus(disc(cx+7, cy+3, 1.3)), slab.lighter(.1))
			}
		}
	}
	seal := disc(480, 282, 78).rim(3).plus(disc(480, 282, 66).rim(1.5), star(480, 282, 62, 24, 8).rim(2))
	p.fill(seal, rgb(0x8f8ce0).at(.25))
	p.blur(box(30, 60, 900, 450, 40).rim(0).grown(8).plus(p.all().minus(box(30, 60, 900, 450, 40))), 110, dark().at(.5))
}

// masonry fills the frame with a wall seen from above, with its front face at the bottom.
func masonry(p *pen, radius float64) {
	width, height, stone := float64(p.width), float64(p.height), rgb(0x8486b4)
	whole := box(0, 0, width, height, radius)
	p.fill(whole, rgb(0x1f1b36))
	for x := 0.0; x < width; x += 48 {
		for y := 0.0; y < height-24; y += 24 {
			p.lit(box(x+1.5, y+1.5, min(48, width)-3, 22, 3), stone.toward(rgb(0x6e72a2), p.between(0, 1)), 2.5)
		}
	}
	for row := range 2 {
		for x := float64(-12 * row); x < width; x += 24 {
			brick := box(x+.8, height-23+float64(row)*11, 22.4, 9.6, 2).within(whole.grown(-1.5))
			p.fill(brick, stone.darker(p.between(.38, .5)+float64(row)*.08))
		}
	}
}

func squire(p *pen, frame int) {
	step, steel := swing(float64(frame), 4), rgb(0xcdd8ec)
	p.shadow(24, 46, 15)
	p.solid(oval(18, 44-max(0, step)*3, 4.5, 3.4).plus(oval(30, 44-max(0, -step)*3, 4.5, 3.4)), rgb(0x7a4a34))
	p.dy = -step * step
	p.solid(box(14, 27, 20, 15, 6), rgb(0x3f8cf0))
	p.fill(box(14, 36, 20, 3, 0), rgb(0xffcf4a))
	p.solid(oval(21, 8, 8, 4.5).turned(21, 8, -15), rgb(0xf2545b))
	p.solid(box(11, 9, 26, 22, 11), steel)
	p.fill(box(16, 17, 19, 10, 4.5), rgb(0xffd2ac))
	p.eyes(26, 21.5, 4, 1.8)
	p.solid(box(6, 29+step, 12, 14, 6).plus(box(6, 29+step, 12, 6, 1.5)), rgb(0xffc53d))
	p.solid(disc(37, 35-step, 3), steel)
}

func ghost(p *pen, frame int) {
	bob, glow := swing(float64(frame), 4), rgb(0xf2d9ff)
	p.shadow(24, 51, 11-bob)
	p.dy = bob * 1.5
	hem := below(func(x float64) float64 { return 40 + 2.4*swing(x+float64(frame)*2.5, 10) })
	body := box(9, 7, 30, 60, 15).plus(oval(8, 28, 5, 3.2).turned(8, 28, -30).paired(24)).minus(hem)
	p.blur(body, 10, rgb(0xc06bff).at(.6))
	p.fill(body.grown(1.4), rgb(0x5b2a8c))
	p.lit(body, glow, 3)
	p.fill(oval(18, 22, 3.4, 4.2).minus(poly(12, 14, 24, 14, 24, 22, 12, 17)).paired(24), rgb(0xb3164f))
	p.fill(oval(24, 31, 3.4, 2.6+bob*.6), rgb(0x4a1d5e))
}

func gem(p *pen, frame int) {
	c := rgb(0x36e6b0)
	p.shadow(20, 39, 8)
	p.dy = swing(float64(frame), 4) * 1.4
	stone := poly(13, 10, 27, 10, 32, 17, 20, 32, 8, 17)
	p.blur(stone, 14, c.at(.55))
	p.fill(stone.grown(1.5), c.darker(.8))
	p.fill(stone, c.darker(.25))
	p.fill(poly(8, 17, 25, 17, 20, 32), c)
	p.fill(poly(13, 10, 27, 10, 32, 17, 8, 17), c.lighter(.35))
	p.fill(poly(20, 10, 25, 17, 15, 17), c.lighter(.75))
	p.fill(star(28, 10, []float64{2, 6, 4, 0.1}[frame], 1.1, 4), white())
}

func torch(p *pen, frame int) {
	lean := swing(float64(frame), 4) * 2
	p.blur(disc(48, 48, 22+lean/2), 48, rgb(0xffa53d).at(.42))
	p.solid(poly(42, 48, 54, 48, 50, 62, 46, 62), rgb(0x8a5a3a))
	p.fill(disc(48, 42, 7).plus(poly(41.5, 40, 48+lean, 26+float64(frame%2)*2, 54.5, 40)), rgb(0xff7a2f))
	p.fill(disc(48, 44, 4).plus(poly(44.3, 43, 48+lean/2, 34, 51.7, 43)), rgb(0xffe98a))
}
