package main

// fighter is the look of one unit. All face right.
type fighter struct {
	name        string
	skin, cloth ink
	gear        func(p *pen, cloth ink)
}

func tactics(f *folder) {
	f.sheet("tiles", 64, 64, 16, terrain)
	human, goblin, blue, red := rgb(0xffd2ac), rgb(0x93cf5a), rgb(0x3f8cf0), rgb(0xe0484f)
	for _, unit := range []fighter{
		{"knight", human, blue, knightGear}, {"lancer", rgb(0xc98d63), blue, lancerGear},
		{"archer", human, blue, archerGear}, {"witch", rgb(0xf0bd94), blue, witchGear},
		{"brute", goblin.darker(.15), red, bruteGear}, {"raider", goblin, red, raiderGear},
		{"hunter", goblin, red, archerGear}, {"shaman", goblin, red, shamanGear},
	} {
		f.sheet(unit.name, 64, 68, 2, func(p *pen, frame int) { unit.draw(p, frame, unit.cloth == red) })
	}
	f.picture("poison", 20, 22, func(p *pen) { p.solid(disc(10, 13.5, 6).plus(poly(5, 10.5, 10, 3, 15, 10.5)), rgb(0xb05cf0)) })
	f.sound("step", hiss(.07, 84, 72, .3))
	f.sound("hit", hiss(.16, 108, 78, .5), chirp(.12, 52, 40, .35))
	f.sound("poison", tune(.05, 0, 62, 68, 61, 66)...)
	f.sound("turn", tune(.07, 0, 76, 81)...)
	f.sound("win", tune(.14, 3, 62, 62, 69, 67, 69, 74)...)
	f.sound("lose", tune(.24, 3, 62, 60, 58, 57, 50)...)
}

// terrain has four grasses, two trees, a rock, a stump, the river and its bridge, and two of road.
func terrain(p *pen, frame int) {
	grass := []ink{rgb(0x7cbf5a), rgb(0x73b653)}[frame%2]
	switch frame {
	case 0, 1, 2, 3:
		p.fill(p.all(), grass)
		for range 3 {
			x, y := p.between(8, 54), p.between(12, 58)
			p.fill(line(1.5, x-3, y-4, x, y, x+1, y-5).plus(line(1.5, x+3, y, x+5, y-3)), grass.darker(.14))
			if frame > 1 {
				x, y = p.between(8, 56), p.between(8, 56)
				p.fill(star(x, y, 2.2, .6, 5).grown(1), []ink{white(), rgb(0xffe27a)}[frame%2].at(.85))
			}
		}
	case 4:
		p.shadow(33, 56, 22)
		p.solid(box(27, 42, 10, 15, 3), rgb(0x8a5a3a))
		p.solid(disc(19, 32, 14).plus(disc(45, 32, 14), disc(32, 20, 16), disc(32, 35, 13)), rgb(0x3e9450))
		p.fill(oval(25, 17, 6, 3.5).plus(oval(15, 29, 4, 2.6), oval(39, 27, 5, 3)), rgb(0x5fb562))
	case 5:
		p.shadow(33, 57, 20)
		p.solid(box(28, 46, 8, 12, 2), rgb(0x8a5a3a))
		for i := range 3 {
			y, half := 48-float64(i)*12, 22-float64(i)*5
			p.solid(poly(32-half, y, 32, y-19, 32+half, y).grown(2), rgb(0x2c7d58).lighter(float64(i)*.06))
		}
	case 6:
		p.shadow(33, 52, 25)
		p.solid(poly(11, 49, 14, 28, 28, 16, 44, 21, 52, 49).grown(3), rgb(0xa3a8bd))
		p.fill(poly(16, 29, 28, 19, 41, 23, 31, 33), rgb(0xc6cadb))
		p.solid(oval(49, 50, 9, 6), rgb(0x8f95ad))
	case 7:
		p.shadow(33, 52, 20)
		p.solid(poly(15, 51, 19, 30, 45, 30, 49, 51).plus(oval(32, 50, 16, 5)), rgb(0x8a5a3a))
		p.solid(oval(32, 30, 13, 7), rgb(0xe6bd85))
		p.fill(oval(32, 30, 6.5, 3).rim(1.2), rgb(0xa87848))
	case 8, 9, 10, 11:
		river(p, frame-8)
	case 12:
		p.fill(box(0, 12, 64, 48, 0), dark().at(.25))
		for x := 0.0; x < 64; x += 12.8 {
			p.solid(box(x+1, 9, 10.8, 45, 1.5), rgb(0xd9a566).darker(p.between(0, .12)))
		}
		p.solid(box(2, 5, 60, 5, 2).winged(31), rgb(0x9c6238))
	default:
		edge := below(func(x float64) float64 { return 13 + 1.8*swing(x, 32) })
		p.fill(edge.minus(edge.moved(0, 38)), rgb(0xd8c08a).at(.9))
		for range 4 {
			p.fill(oval(p.between(6, 58), p.between(22, 44), p.between(1.5, 3.5), 1.5), rgb(0xbfa470))
		}
	}
}

func river(p *pen, frame int) {
	water := func(x, y float64) float64 { return box(7, -40, 50, 144, 0)(x+1.6*swing(y, 64), y) }
	p.fill(form(water).grown(4), rgb(0xe3d39c))
	p.fill(water, rgb(0x86d3f2))
	p.fill(form(water).grown(-3.5), rgb(0x45a3e0))
	for _, at := range [][2]float64{{22, 6}, {40, 27}, {28, 46}} {
		y := at[1] + float64(frame)*16
		ripple := line(1.8, at[0]-5, y, at[0], y+2, at[0]+5, y)
		p.fill(ripple.plus(ripple.moved(0, -64)), white().at(.5))
	}
}

func (u fighter) draw(p *pen, frame int, goblin bool) {
	p.shadow(32, 61, 19)
	p.solid(oval(25, 59, 5, 3.4).paired(32), rgb(0x6b4430))
	p.dy = float64(frame) * 1.2
	p.solid(box(21, 39, 22, 18, 7), u.cloth)
	p.fill(box(21, 50, 22, 3, 0), u.cloth.darker(.6))
	head := oval(32, 29, 13.5, 12.5)
	if goblin {
		head = head.plus(poly(21, 25, 10, 22, 20, 34).paired(32))
	}
	p.solid(head, u.skin)
	p.eyes(35, 31, 4.6, 1.9)
	if goblin {
		p.fill(line(1.6, 27, 26, 33, 28.5).paired(35).plus(line(1.2, 31, 38, 39, 38)), dark())
		p.fill(poly(30.5, 38, 32, 34.5, 33.5, 38).paired(35), white())
	}
	u.gear(p, u.cloth)
}

func helmet(p *pen, c ink) {
	p.solid(oval(32, 27, 15, 14).minus(box(24, 25, 30, 30, 4)).within(box(0, 0, 64, 37, 0)), c)
}

func knightGear(p *pen, cloth ink) {
	p.solid(oval(28, 11, 9, 4.5).turned(28, 11, -15), white())
	helmet(p, rgb(0xcdd8ec))
	p.solid(poly(50, 44, 50, 21, 52.5, 16, 55, 21, 55, 44), rgb(0xeaf1ff))
	p.solid(box(46, 44, 13, 3, 1.5).plus(box(51, 44, 3, 9, 1.5)), rgb(0xffc53d))
	p.solid(box(10, 39, 16, 19, 8).plus(box(10, 39, 16, 8, 2)), cloth.lighter(.15))
	p.fill(line(2.4, 18, 42, 18, 54).plus(line(2.4, 13, 46, 23, 46)), white())
}

func lancerGear(p *pen, cloth ink) {
	helmet(p, rgb(0xf0c04a))
	p.solid(oval(32, 24, 19, 2.6), rgb(0xf0c04a))
	p.solid(line(2.6, 49, 60, 54, 16), rgb(0x9c6238))
	p.solid(poly(50.5, 16, 55.5, 3, 58, 17, 54, 20), rgb(0xeaf1ff))
	p.solid(disc(50, 47, 3.4), cloth)
}

func archerGear(p *pen, cloth ink) {
	helmet(p, cloth.darker(.15))
	p.solid(oval(21, 13, 8, 2.4).turned(21, 13, 45), rgb(0xffe27a))
	p.fill(line(1, 49, 28, 49, 58), white())
	p.solid(oval(46, 43, 10, 15.5).rim(2.4).within(box(48, 0, 20, 68, 0)), rgb(0xb9793f))
}

func staff(p *pen) {
	p.solid(line(2.6, 51, 60, 53, 30), rgb(0x8a5a3a))
	p.blur(disc(53, 26, 6), 9, rgb(0xd98cff).at(.8))
	p.solid(disc(53, 26, 4.4), rgb(0xc26bff))
}

func witchGear(p *pen, cloth ink) {
	p.solid(poly(21, 21, 27, 7, 20, 4, 33, 3, 43, 21).plus(oval(32, 22, 19, 3.8)), cloth.darker(.25))
	p.fill(box(23, 16, 18, 3, 1), rgb(0xffd84a))
	staff(p)
}

func bruteGear(p *pen, _ ink) {
	p.solid(poly(21, 21, 15, 8, 26, 16).paired(32), rgb(0xfff0d9))
	p.solid(oval(32, 24, 14, 10).within(box(0, 0, 64, 24, 0)), rgb(0x777b96))
	p.solid(line(4, 48, 54, 53, 36).plus(line(11, 53, 37, 55, 27)), rgb(0x9c6238))
	p.solid(oval(20, 43, 6.5, 5), rgb(0x777b96))
}

func raiderGear(p *pen, cloth ink) {
	p.solid(poly(24, 19, 25, 9, 30, 14, 33, 6, 36, 14, 41, 10, 40, 19), cloth.lighter(.1))
	p.solid(poly(47, 46, 57, 29, 56, 41, 51, 48), rgb(0xeaf1ff))
	p.solid(line(3, 46, 53, 49, 48), rgb(0x6b4430))
}

func shamanGear(p *pen, cloth ink) {
	for i, c := range []ink{rgb(0xffd84a), cloth, rgb(0xffd84a)} {
		p.solid(oval(32, 11, 3, 8).turned(32, 26, float64(i-1)*30), c)
	}
	p.solid(box(20, 18, 24, 5, 2.5), rgb(0xfff0d9))
	staff(p)
}
