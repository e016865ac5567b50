package main

import "math"

// season is the colours of one level.
type season struct {
	name                   string
	grass, earth, far, sun ink
	sky                    []ink
}

func platformer(f *folder) {
	for _, s := range []season{
		{"meadow", rgb(0x6fcf4e), rgb(0xb9794a), rgb(0x6fb7d9), rgb(0xfff6c9), []ink{rgb(0x4aa8f0), rgb(0x9fdcff), rgb(0xe6f8ff)}},
		{"dusk", rgb(0xf0a23c), rgb(0x7d5273), rgb(0x7a4f9c), rgb(0xffe0a0), []ink{rgb(0x2e2a66), rgb(0xb0578f), rgb(0xffb877)}},
	} {
		f.sheet(s.name+"-tiles", 48, 48, 64, s.tile)
		f.picture(s.name+"-sky", 1320, 580, s.heaven)
		f.picture(s.name+"-hills", 1920, 300, s.hills)
	}
	f.sheet("fox", 64, 56, 8, fox)
	f.sheet("beetle", 52, 40, 3, beetle)
	f.sheet("coin", 32, 32, 6, coin)
	f.sheet("flag", 64, 96, 4, flag)
	f.picture("den", 120, 108, den)
	f.picture("lift", 96, 24, lift)
	f.picture("thorns", 48, 28, thorns)
	f.picture("heart", 32, 32, func(p *pen) { p.solid(heart(16, 16, 13), rgb(0xff4d6d)) })
	f.sound("jump", chirp(.16, 62, 79, .22))
	f.sound("coin", tune(.06, 2, 83, 88)...)
	f.sound("stomp", chirp(.14, 55, 36, .4), hiss(.08, 96, 84, .3))
	f.sound("hurt", chirp(.3, 69, 45, .32))
	f.sound("flag", tune(.07, 0, 72, 76, 79, 84)...)
	f.sound("win", tune(.12, 2, 72, 76, 79, 84, 79, 84, 88)...)
	f.sound("lose", tune(.2, 2, 67, 64, 60, 55)...)
}

// tile draws the tile set. In the first sixteen, bits 1, 2, 4 and 8 of the frame's number say that
// the ground ends at the top, right, bottom and left. Then come three of a ledge, plants, and more ground.
func (s season) tile(p *pen, frame int) {
	switch {
	case frame >= 24:
		s.moreGround(p, frame-24)
	case frame < 16:
		s.ground(p, frame)
	case frame < 19:
		plank := box([]float64{2, -20, -50}[frame-16], 1.6, 96, 13, 4)
		p.solid(poly(14, 12, 34, 12, 24, 25).within(box(0, float64(frame%2)*99, 48, 48, 0)), rgb(0x8f5d3a))
		p.solid(plank, rgb(0xe0a868))
		p.fill(disc(10, 8, 1.4).paired(24), rgb(0x7a4a2a))
	case frame == 19:
		p.solid(disc(13, 42, 10).plus(disc(25, 35, 13), disc(37, 43, 9)), s.grass.darker(.18))
		p.fill(disc(20, 33, 2).plus(disc(31, 38, 2), disc(13, 42, 2)), rgb(0xff5d73))
	case frame == 20:
		for i, x := range []float64{14, 33} {
			y := 28 + float64(i)*6
			p.fill(line(2, x, y, x+1, 48).plus(oval(x+4, y+11, 4, 1.8)), s.grass.darker(.4))
			p.fill(star(x, y, 4.5, 1.5, 5).grown(1.8), []ink{white(), rgb(0xffa6c9)}[i])
			p.fill(disc(x, y, 2.2), rgb(0xffc53d))
		}
	case frame == 21:
		p.fill(poly(12, 48, 11, 37, 18, 45, 22, 32, 26, 45, 34, 36, 32, 48), s.grass.darker(.22))
	case frame == 22:
		p.solid(box(20, 35, 8, 16, 3), rgb(0xfff0d9))
		p.solid(oval(24, 37, 13, 12).within(box(0, 0, 48, 38, 0)), rgb(0xf2545b))
		p.fill(disc(19, 31, 2.2).plus(disc(28, 30, 1.8), disc(32, 34, 1.4)), white())
	default:
		p.solid(box(21, 26, 6, 26, 1), rgb(0x8f5d3a))
		p.solid(poly(6, 14, 34, 14, 43, 23, 34, 32, 6, 32).grown(1), rgb(0xe0a868))
		p.fill(line(2.6, 13, 23, 31, 23).plus(line(2.6, 26, 18, 31, 23, 26, 28)), rgb(0x6b4026))
	}
}

func (s season) ground(p *pen, ends int) {
	past := func(bit int) float64 { return float64(^ends>>bit&1) * 30 }
	block := box(-past(3), -past(0), 48+past(3)+past(1), 48+past(0)+past(2), 9)
	inner := block.grown(-2)
	p.fill(block, s.earth.darker(.7))
	p.fill(inner, s.earth.darker(.16))
	p.fill(block.grown(-6), s.earth)
	for _, at := range [][2]float64{{13, 27}, {34, 37}, {31, 11}} {
		p.fill(oval(at[0]+p.between(-2, 2), at[1], p.between(2.5, 4.5), 2.2), s.earth.darker(.13))
	}
	p.fill(disc(18, 40, 1.5), s.earth.lighter(.2))
	if ends&1 != 0 {
		fringe := below(func(x float64) float64 { return 12 + 5*math.Abs(swing(x, 32)) })
		p.fill(inner.minus(fringe.moved(0, 3)), s.earth.darker(.35))
		p.fill(block.minus(fringe), s.grass.darker(.65))
		p.fill(inner.minus(fringe), s.grass)
		p.fill(inner.within(box(-9, 0, 66, 6, 0)), s.grass.lighter(.35))
	}
}

func (s season) heaven(p *pen) {
	p.fade(p.all(), s.sky...)
	p.blur(disc(770, 150, 70), 130, s.sun.at(.5))
	p.fill(disc(770, 150, 42), s.sun)
	for _, at := range [][3]float64{{140, 130, 1}, {420, 84, .7}, {610, 200, .85}, {900, 70, .6}, {280, 240, .5}, {1150, 170, .9}} {
		x, y, k := at[0], at[1], at[2]
		cloud := box(x-75*k, y-14*k, 150*k, 34*k, 17*k).plus(disc(x-22*k, y-14*k, 28*k), disc(x+22*k, y-10*k, 22*k))
		p.fill(cloud, s.sky[2].lighter(.6).at(.35+.45*k))
	}
}

func (s season) hills(p *pen) {
	p.fade(below(func(x float64) float64 { return 85 + 42*swing(x, 520) + 20*swing(x+60, 215) }), s.far.toward(s.sky[2], .35), s.sky[2])
	near := func(x float64) float64 { return 185 + 26*swing(x+200, 610) + 9*swing(x, 190) }
	green := s.far.toward(s.grass, .35).toward(s.sky[2], .12)
	for x := 20.0; x < 1920; x += p.between(25, 130) {
		y, h := near(x)+6, p.between(40, 70)
		p.fill(poly(x-h*.27, y, x, y-h, x+h*.27, y).grown(2), green.darker(.1))
	}
	p.fade(below(near), green, green, green.toward(s.sky[2], .3))
}

// fox has two frames standing, four running, one rising and one falling.
func fox(p *pen, frame int) {
	fur, cream, paw := rgb(0xff8a3d), rgb(0xfff3e0), rgb(0x5e3530)
	stride := []float64{0, 0, 7, 1, -7, -1, 6, -5}[frame]
	raised := []float64{0, 0, 2, 0, 2, 0, 4, 1}[frame]
	wag := []float64{32, 40, 12, 20, 12, 4, -20, 50}[frame]
	p.dy = []float64{0, 1, -1.5, 0, -1.5, 0, -1, -1}[frame]
	tail := oval(14, 43, 12, 6.5).turned(25, 43, wag)
	p.solid(tail, fur)
	p.fill(tail.within(disc(1, 43, 9).turned(25, 43, wag)), cream)
	p.solid(line(6, 35, 44, 36-stride, 51.5-raised-p.dy), paw)
	p.solid(oval(32, 40, 10, 9.5), fur)
	p.fill(oval(35, 41, 5.5, 6.5), cream)
	p.solid(line(6, 29, 47, 28+stride, 51.5-raised-p.dy), paw.lighter(.1))
	p.solid(box(23, 30, 20, 6, 3).plus(line(4, 24, 33, 18, 33-wag/12)), rgb(0x2fb5a8))
	ear := poly(22, 17, 23, 5, 32, 12).grown(1).paired(34)
	head := oval(34, 22, 14, 11).plus(oval(43, 25.5, 9, 5))
	p.solid(head.plus(ear), fur)
	p.fill(poly(24.5, 13, 25, 8.5, 28.5, 11.5).paired(34), paw)
	p.fill(head.within(oval(41, 31, 16, 7)), cream)
	p.fill(disc(51, 24, 2.3), dark())
	p.eyes(38, 20.5, 4.5, 1.9)
}

// beetle has two frames walking and one flat.
func beetle(p *pen, frame int) {
	shell := rgb(0x9a5cf0)
	if frame == 2 {
		p.solid(oval(26, 35, 21, 4), shell)
		return
	}
	for i := range 3 {
		x := 14 + float64(i)*9
		p.fill(line(3.4, x, 30, x+float64((i+frame)%2*6-3), 38), dark())
	}
	p.dy = float64(frame)
	p.solid(disc(40, 25, 7.5).plus(poly(42, 20, 48, 10, 47, 23)), rgb(0x4b3b78))
	p.solid(oval(22, 28, 18, 20).within(box(0, 0, 52, 31, 0)), shell)
	p.fill(disc(14, 21, 3).plus(disc(25, 16, 2.6), disc(29, 25, 3)), shell.lighter(.55))
	p.fill(disc(43, 24, 3.2), white())
	p.fill(disc(44, 24.4, 1.6), dark())
}

func coin(p *pen, frame int) {
	gold, turn := rgb(0xffcb2e), []float64{1, .85, .5, .22, .5, .85}[frame]
	p.solid(oval(16, 16, 12*turn, 12), gold)
	p.fill(oval(16, 16, 7.5*turn, 7.5).rim(1.4), rgb(0xd98a12))
	p.fill(box(16-1.4*turn, 12, 2.8*turn, 8, 1.4*turn), gold.lighter(.7))
}

// flag hangs in its first frame, and flies in the others.
func flag(p *pen, frame int) {
	if frame == 0 {
		p.solid(poly(18, 56, 34, 74, 18, 82), rgb(0xa9adc4))
	} else {
		cloth := poly(18, 14, 58, 28, 18, 42)
		p.solid(func(x, y float64) float64 { return cloth(x, y+swing(x-float64(frame)*12, 36)*(x-18)/14) }, rgb(0x2fd5b8))
	}
	p.solid(box(14, 10, 4, 84, 2), rgb(0xf0e6d8))
	p.solid(disc(16, 9, 4.5), rgb(0xffcb2e))
	p.solid(box(6, 88, 20, 12, 4), rgb(0x8b8fae))
}

func den(p *pen) {
	p.solid(box(82, 8, 14, 34, 2), rgb(0x9a8f9e))
	p.solid(box(16, 48, 88, 66, 4), rgb(0xfbe8c8))
	p.solid(poly(7, 54, 60, 9, 113, 54).grown(3), rgb(0xe2574c))
	p.solid(disc(60, 38, 7), rgb(0xffe98a))
	p.solid(box(42, 64, 36, 70, 18), rgb(0x9c6238))
	p.fill(line(1.4, 54, 68, 54, 108).paired(60), rgb(0x6b4026))
	p.fill(disc(71, 90, 2.4), rgb(0xffcb2e))
	p.solid(box(23, 70, 11, 15, 3).paired(60), rgb(0xffe98a))
}

func lift(p *pen) {
	p.solid(box(14, 12, 68, 10, 5), rgb(0x59608c))
	p.solid(box(2, 2, 92, 13, 4), rgb(0xb9c4e0))
	p.fill(poly(40, 5, 34, 8.5, 40, 12).paired(48).plus(disc(48, 8.5, 2.4), disc(10, 8.5, 1.6).paired(48)), rgb(0x59608c))
}

func thorns(p *pen) {
	for x := 9.0; x < 48; x += 15 {
		p.solid(poly(x-6.5, 30, x, 5, x+6.5, 30), rgb(0xdfe6f5))
	}
}
