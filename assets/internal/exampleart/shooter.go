package main

func shooter(f *folder) {
	cyan, pink, amber, violet := rgb(0x3de0ff), rgb(0xff4fa3), rgb(0xffb13d), rgb(0xb07bff)
	f.picture("space", 960, 540, space)
	f.sheet("ship", 64, 56, 2, func(p *pen, frame int) {
		p.blur(oval(14, 28, 10+float64(frame)*3, 3.5), 5, amber)
		p.neon(poly(38, 25, 16, 10, 21, 25).winged(28), rgb(0x4f8bff))
		p.neon(poly(56, 28, 28, 20, 19, 24, 19, 32, 28, 36), cyan)
		p.fill(disc(32, 28, 3.4), white())
	})
	f.picture("dart", 48, 48, func(p *pen) {
		p.neon(poly(40, 24, 10, 10, 18, 24, 10, 38), pink)
		p.fill(disc(25, 24, 2.6), white())
	})
	f.picture("gunner", 60, 60, func(p *pen) {
		p.neon(box(36, 26, 17, 8, 2), amber)
		p.neon(star(28, 30, 18, 18, 3), amber)
		p.fill(star(28, 30, 7, 7, 3), amber.lighter(.6))
	})
	f.picture("spinner", 72, 72, func(p *pen) {
		p.neon(star(36, 36, 28, 14, 6), violet)
		p.neon(disc(36, 36, 8), pink)
	})
	f.picture("core", 168, 168, func(p *pen) {
		p.neon(star(84, 84, 75, 50, 12), violet)
		p.neon(star(84, 84, 50, 50, 4), pink)
		p.neon(star(84, 84, 38, 22, 8), amber)
		p.blur(disc(84, 84, 15), 16, white())
	})
	f.picture("bolt", 28, 12, func(p *pen) {
		p.blur(line(6, 7, 6, 21, 6), 5, cyan)
		p.fill(line(2.6, 9, 6, 21, 6), white())
	})
	for name, c := range map[string]ink{"orb-pink": pink, "orb-amber": amber, "orb-violet": violet} {
		f.picture(name, 14, 14, func(p *pen) {
			p.blur(disc(7, 7, 5), 4, c)
			p.fill(disc(7, 7, 2.4), c.lighter(.8))
		})
	}
	f.picture("repair", 40, 40, func(p *pen) {
		p.neon(disc(20, 20, 12), rgb(0x5cf29a))
		p.fill(line(3.4, 20, 14, 20, 26).plus(line(3.4, 14, 20, 26, 20)), white())
	})
	f.picture("sight", 32, 32, func(p *pen) {
		p.fill(disc(16, 16, 9).rim(1.4).plus(line(1.6, 2, 16, 10, 16).paired(16), line(1.6, 16, 2, 16, 10).winged(16)), cyan.at(.85))
	})
	f.sound("shot", chirp(.09, 91, 70, .09))
	f.sound("blast", hiss(.4, 100, 55, .5), chirp(.25, 45, 28, .3))
	f.sound("hurt", chirp(.3, 60, 36, .4), hiss(.2, 112, 90, .3))
	f.sound("wave", tune(.1, 4, 57, 64, 69)...)
	f.sound("repair", tune(.05, 0, 76, 81, 88)...)
	f.sound("win", tune(.11, 4, 69, 73, 76, 81, 85, 88, 93)...)
	f.sound("lose", append(tune(.22, 4, 57, 53, 50, 45), hiss(1, 90, 40, .5))...)
}

func space(p *pen) {
	p.fade(p.all(), rgb(0x090a20), rgb(0x14103a))
	p.blur(disc(190, 130, 150), 380, rgb(0x5a2a9c).at(.3))
	p.blur(disc(720, 330, 170), 420, rgb(0x14609c).at(.25))
	for range 220 {
		p.fill(disc(p.between(0, 960), p.between(0, 540), p.between(.3, 1)), rgb(0xcfd8ff).at(p.between(.15, .6)))
	}
	planet := disc(860, 600, 190)
	p.blur(planet, 36, rgb(0x3d9cff).at(.4))
	p.fill(planet, rgb(0x1e3a78))
	p.blur(planet.within(disc(895, 645, 205)), 2, rgb(0x162a5c))
	p.fill(planet.within(disc(925, 685, 215)), rgb(0x101c45))
}
